"""The time and memory that one calculation may take."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident

from dicewerk import host, limits
from dicewerk.errors import DiceError, refusal
from dicewerk.language.catalog import Message

_ADVICE = Message("odds.advice_dice")  # `fitting_advice` knows better where it sees the text

# Rough costs, for refusing a step before it starts: a call into FLINT cannot be interrupted.
_SECONDS_PER_STEP = 1.5e-7  # one turn of a plain Python loop
_SECONDS_PER_BIT = 6e-9  # one bit of a product of polynomials
_WORKSPACE = 8  # FLINT's memory for a product, in sizes of that product
_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_FOR_ENDS = 2.0

# What a budget without a clock assumes of the work that is not announced in steps.
_STEPS_BETWEEN_CHECKS = 25
_RECOUNTED_OUTCOMES = 40
_STEPS_PER_NEW_OUTCOME = 3
_BITS_PER_STEP = 1_000


class Budget:
    """Counts the CPU time and the memory of the thread that does the job, and nothing else on the machine."""

    def __init__(self, seconds: float = limits.SECONDS, *, spent: float = 0.0) -> None:
        """`spent` is the part of `seconds` that the job has used for something else."""
        self.seconds = seconds
        # The ends of cut tables are only looked for when they are read, so that has a share of its own.
        self.seconds_for_ends = min(seconds, _SECONDS_FOR_ENDS)
        self._spent = spent
        self._held_bytes = 0
        self._start_counting()

    def check(self, steps: float = 0, bits: float = 0) -> None:
        """Go on only if there is room for `steps` turns of a loop and for a polynomial of `bits` bits."""
        if bits / 8 * _WORKSPACE > limits.MEMORY_BYTES:
            raise self.out_of_memory()
        if not self._has_time_for(steps * _SECONDS_PER_STEP + bits * _SECONDS_PER_BIT):
            raise refusal("limit", "odds.too_slow", seconds=self.seconds, advice=_ADVICE)

    def check_size(self, outcomes: float, bits_each: float = 0) -> None:
        """Go on only if a table of this size may be held."""
        self._check_room(outcomes, bits_each)
        self.check(steps=outcomes)

    def foresee(self, steps: float) -> None:
        """Go on only if there will be time for `steps` turns of a loop. They are announced again when they come."""
        if steps * _SECONDS_PER_STEP > self.seconds_left:
            self.check(steps=steps)

    def count(self, steps: float) -> None:
        """Take note of work between two checks. Only `CountedBudget` needs that, since a clock sees it anyway."""

    def out_of_memory(self) -> DiceError:
        return refusal("limit", "odds.too_large", gigabytes=limits.MEMORY_BYTES / 10**9, advice=_ADVICE)

    @property
    def seconds_left(self) -> float:
        self._count_time()
        return self.seconds - self._spent

    @contextmanager
    def resumed(self) -> Iterator[None]:
        """Count a later part of the job, such as a lazy property, but not what the program did since the last check."""
        self._start_counting()
        try:
            yield
        finally:
            self._count_time()

    def _check_room(self, outcomes: float, bits_each: float) -> None:
        if outcomes > limits.OUTCOMES:
            raise refusal("limit", "odds.too_many_outcomes", limit=limits.OUTCOMES, advice=_ADVICE)
        if outcomes * bits_each / 8 > limits.MEMORY_BYTES / 4:
            raise self.out_of_memory()

    def _start_counting(self) -> None:
        self._thread, self._work_at, self._wall_at = get_ident(), host.work_seconds(), host.wall_seconds()
        self._memory: host.MemoryUse | None = None
        self._next_look = self._wall_at + 3 * _SECONDS_BETWEEN_LOOKS  # short jobs never pay for a look

    def _count_time(self) -> None:
        if get_ident() != self._thread:  # each thread has a clock of its own
            self._start_counting()
        work = host.work_seconds()
        self._spent += work - self._work_at
        self._work_at, self._wall_at = work, host.wall_seconds()

    def _has_time_for(self, seconds: float) -> bool:
        # The wall clock is much cheaper to read, and a thread cannot have worked for longer than it shows.
        now = host.wall_seconds()
        if now < self._next_look and self._spent + now - self._wall_at + seconds <= self.seconds:
            return True
        if seconds > self.seconds_left:
            return False
        if now >= self._next_look:
            self._next_look = now + _SECONDS_BETWEEN_LOOKS
            self._look_at_memory()
        return True

    def _look_at_memory(self) -> None:
        """Many tables that each pass may still add up. The rest of the limit is left for the next step."""
        earlier, self._memory = self._memory, host.memory_use()
        if earlier and self._memory:
            growth = self._memory.own_growth_since(earlier)
            is_full = growth > 0 and self._memory.is_heap  # what earlier jobs have freed is then in use again
            self._held_bytes = self._memory.resident if is_full else max(0, self._held_bytes + growth)
        if self._held_bytes > limits.MEMORY_BYTES / 2:
            raise self.out_of_memory()


class CountedBudget(Budget):
    """Adds up the work that the engine announces, and reads neither clock nor memory.

    So the same text always fits or never does, on any machine and under any load. `seconds` is only about what that
    much work takes.
    """

    def __init__(self, seconds: float) -> None:
        self._largest_table = 0.0
        super().__init__(seconds)

    def count(self, steps: float) -> None:
        self._spent += steps * _SECONDS_PER_STEP

    def check_size(self, outcomes: float, bits_each: float = 0) -> None:
        self._check_room(outcomes, bits_each)
        # A growing table is announced again and again, so only what it has beyond the largest so far counts in full.
        new = max(0, outcomes - self._largest_table)
        self._largest_table += new
        counted = _STEPS_PER_NEW_OUTCOME * new + min(outcomes, _RECOUNTED_OUTCOMES)
        self.check(steps=counted * (1 + bits_each / _BITS_PER_STEP))

    def _has_time_for(self, seconds: float) -> bool:
        self._spent += seconds + _STEPS_BETWEEN_CHECKS * _SECONDS_PER_STEP
        return self._spent <= self.seconds

    def _start_counting(self) -> None:
        """There is no clock to start."""

    def _count_time(self) -> None:
        """There is no clock to read."""
