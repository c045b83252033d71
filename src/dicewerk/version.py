__version__ = "1.1.0"

# Every export has it in the column `format`. Raise it when a column changes its place or meaning;
# the old format must go on being read.
CSV_FORMAT = "dicewerk-1"
