"""The limits that docs/notation.md promises. Past one of them, the answer is the error `limit`."""

import sys

TEXT_LENGTH = 10_000
NESTING = 100
WRITTEN_DIGITS = 100
FIELDS = 6

DICE_PER_ROLL = 100_000
SIDES = 1_000_000_000
VALUE_DIGITS = 1_000
TIMES = 100_000
DICE_PER_CALL = 1_000_000
ROLLING_SECONDS = 5.0  # half the budget: the rest is for writing the rolls down

OUTCOMES = 2_000_000
SECONDS = 10.0
MEMORY_BYTES = 800_000_000 if sys.platform == "emscripten" else 2_000_000_000  # a phone ends a page that takes more
OUTPUT_BYTES = 400_000_000
SWEEP_POINTS = 1_000
ERROR_BOUND = 1e-12

PROGRAM_LENGTH = 100_000
PROGRAM_OUTPUTS = 1_000
CHANCE_DIGITS = 100_000  # of the common denominator, in a program

SERIES_ROLLS = 10_000_000_000
PACED_ROLLS = 10_000  # a series may take SECONDS for this many
SERIES_TOTALS = 100_000

LOG_BYTES = 40_000_000
LOG_UNPACKED_BYTES = 100_000_000
LOG_CELLS = 4_000_000
LOG_COLUMNS = 200
LOG_FACES = 10_000
