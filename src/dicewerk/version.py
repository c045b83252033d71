__version__ = "1.0.0"

# The last column of every export. Raise it when a column changes its place or its meaning, and go on reading the old.
CSV_FORMAT = "dicewerk-1"
