"""The time and memory that one calculation may take."""

import time

from dicewerk import limits
from dicewerk.errors import DiceError, refusal

# Rough costs, for refusing a step before it starts: a call into FLINT cannot be interrupted.
_SECONDS_PER_STEP = 1.5e-7  # one turn of a plain Python loop
_SECONDS_PER_BIT = 6e-9  # one bit of a product of polynomials
_WORKSPACE = 8  # FLINT's memory for a product, in sizes of that product
_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_FOR_ENDS = 2.0


class Budget:
    def __init__(self, seconds: float = limits.SECONDS) -> None:
        self.seconds = seconds
        started = time.monotonic()
        self.deadline = started + seconds
        self._next_look = started + 3 * _SECONDS_BETWEEN_LOOKS
        self._memory_before: int | None = None
        # The ends of cut tables are only looked for when they are read, so that has a share of its own.
        self.seconds_for_ends = min(seconds, _SECONDS_FOR_ENDS)

    def check(self, steps: float = 0, bits: float = 0) -> None:
        """Go on only if there is room for `steps` turns of a loop and for a polynomial of `bits` bits."""
        now = time.monotonic()
        if bits / 8 * _WORKSPACE > limits.MEMORY_BYTES:
            raise self.out_of_memory()
        if now + steps * _SECONDS_PER_STEP + bits * _SECONDS_PER_BIT > self.deadline:
            raise refusal("limit", "odds.too_slow", seconds=self.seconds)
        if now > self._next_look:
            self._next_look = now + _SECONDS_BETWEEN_LOOKS
            self._look_at_memory()

    def check_size(self, outcomes: float, bits_each: float = 0) -> None:
        """Go on only if a table of this size may be held."""
        if outcomes > limits.OUTCOMES:
            raise refusal("limit", "odds.too_many_outcomes", limit=limits.OUTCOMES)
        if outcomes * bits_each / 8 > limits.MEMORY_BYTES / 4:
            raise self.out_of_memory()
        self.check(steps=outcomes)

    def out_of_memory(self) -> DiceError:
        return refusal("limit", "odds.too_large", gigabytes=limits.MEMORY_BYTES // 10**9)

    def _look_at_memory(self) -> None:
        """Many tables that each pass may still add up. The rest of the limit is left for the next step."""
        import psutil

        resident = psutil.Process().memory_info().rss
        self._memory_before = self._memory_before or resident
        if resident - self._memory_before > limits.MEMORY_BYTES / 2:
            raise self.out_of_memory()
