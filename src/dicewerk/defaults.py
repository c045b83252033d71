"""What the library, the command line and the page assume where an option is left out."""

DEFAULT_ROLLS = 10_000
DEFAULT_DICE = (1, 2, 5, 10)
DEFAULT_ALPHA = 0.05
