"""A series of rolls, cut into chunks that any core can take. This is the way into the package."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from dicewerk import host, limits
from dicewerk.core import meaning
from dicewerk.core.choices import Chooser
from dicewerk.core.tree import Node
from dicewerk.errors import refusal
from dicewerk.sampling.checks import shape_of
from dicewerk.sampling.evaluate import Evaluation
from dicewerk.sampling.first_rolls import FirstRolls
from dicewerk.sampling.frame import Deadline, Frame, TooSlow
from dicewerk.sampling.histogram import Histogram
from dicewerk.sampling.lanes import Lanes, chunk_states, keep_freed_memory
from dicewerk.sampling.layout import CHUNK, LANES, TURNS
from dicewerk.sampling.numbers import Numbers, wide
from dicewerk.sampling.plain_sums import PlainSum, SumRoller, plain_sum
from dicewerk.sampling.pools import TooWide
from dicewerk.sampling.results import Records
from dicewerk.sampling.tally import RunningSums, Tally
from dicewerk.values import Outcome
from dicewerk.workers import Worker, WorkerLost

Progress = Callable[[int], None]  # gets the number of rolls done so far

_WORTH_HELPERS = 1.0  # seconds of work left, below which starting processes does not pay
_SECONDS_PER_TASK = 0.2


class Series(NamedTuple):
    tree: Node
    labels: tuple[str, ...]
    digest: bytes
    stream: int  # series of one seed with different streams are independent
    rolls: int
    seconds: float = limits.SECONDS  # for each limits.PACED_ROLLS rolls
    marks: Sequence[int] = ()  # ascending numbers of rolls, ending with all, at which the running sum is wanted
    chooser: Chooser | None = None  # needed if the text has a choice
    kept: int = 0  # how many of the first totals are wanted one by one


class Counted:
    def __init__(self, series: Series) -> None:
        self.rolls = 0
        self.tally = Tally()
        self.running = RunningSums(series.marks)
        self.first = FirstRolls(series.kept, series.labels)
        self._span = series.tree.span
        self._shape: Outcome | None = None

    def check_shape(self, shape: Outcome | None) -> None:
        """Refuse totals whose fields differ from those of the earlier ones."""
        if shape is not None and self._shape is not None:
            meaning.check_same_fields(self._shape, shape, self._span)
        self._shape = self._shape if shape is None else shape

    def merge(self, other: "Counted") -> None:
        self.check_shape(other._shape)
        self.rolls += other.rolls
        self.tally.merge(other.tally)
        self.running.merge(other.running)
        self.first.merge(other.first)


def run_series(series: Series, progress: Progress | None = None, cores: int | None = None) -> Counted:
    """The result does not depend on `cores`."""
    counted, plain = Counted(series), plain_sum(series.tree)
    # A batch is the chunks that are rolled side by side, and goes by the number of its first.
    batches = range(0, -(-series.rolls // CHUNK), plain.chunks_at_once if plain else 1)

    def count_here(some: range) -> None:
        for first in some:
            counted.merge(_count_batch(series, first, progress and (lambda done: progress(counted.rolls + done))))

    started = host.wall_seconds()
    count_here(batches[:1])
    seconds_each = max(host.wall_seconds() - started, 1e-3)
    helpers = min((cores or host.cores()) - 1, len(batches) - 2)
    if helpers < 1 or seconds_each * len(batches) < _WORTH_HELPERS:
        count_here(batches[1:])
    else:
        size = max(1, int(_SECONDS_PER_TASK / seconds_each))
        tasks = (batches[start : start + size] for start in range(1, len(batches), size))
        _share(series, tasks, helpers, counted, count_here)
    counted.tally.settle()
    return counted


def count_batches(series: Series, batches: range) -> Counted:
    counted = Counted(series)
    for first in batches:
        counted.merge(_count_batch(series, first, None))
    return counted


def _share(
    series: Series, tasks: Iterator[range], helpers: int, counted: Counted, count_here: Callable[[range], None]
) -> None:
    """Processes and not threads, since NumPy's short calls would mostly wait for the interpreter's lock."""
    with ExitStack() as stack:
        try:
            given: dict[Worker, list[range]] = {stack.enter_context(Worker()): [] for _ in range(helpers)}
        except OSError:
            given = {}

        def collect(worker: Worker) -> None:
            task = given[worker].pop(0)
            try:
                counted.merge(worker.result())
            except WorkerLost:
                for undone in (task, *given.pop(worker)):
                    count_here(undone)

        for own in tasks:
            for worker in list(given):
                while given.get(worker) and worker.has_result():
                    collect(worker)
                # A second task keeps a helper busy while this process does one of its own.
                while worker in given and len(given[worker]) < 2 and (task := next(tasks, None)):
                    given[worker].append(task)
                    worker.start(count_batches, series, task)
            count_here(own)
        for worker in list(given):
            while given.get(worker):
                collect(worker)


def _count_batch(series: Series, chunk: int, progress: Progress | None) -> Counted:
    keep_freed_memory()
    width, started, evaluation = LANES, host.work_seconds(), Evaluation(series.tree, series.chooser)
    while True:
        try:
            if plain := plain_sum(series.tree):
                return _count_plain_sum(series, plain, chunk, started, progress)
            return _count_in_blocks(series, evaluation, chunk, width, started, progress)
        except TooWide:
            width = max(1, width // 4)
        except TooSlow:
            raise refusal("limit", "series.too_slow", seconds=series.seconds, rolls=limits.PACED_ROLLS) from None


def _due(series: Series, started: float, rolls: int) -> float:
    """Return the time by which this many rolls of a batch have to be done."""
    return started + series.seconds * max(1, rolls / limits.PACED_ROLLS)


def _count_plain_sum(series: Series, plain: PlainSum, chunk: int, started: float, progress: Progress | None) -> Counted:
    """As `_count_in_blocks`, but faster, and for the batch that starts with `chunk`."""
    counted, histogram = Counted(series), Histogram(plain.low, plain.high)
    start = chunk * CHUNK
    rolls = min(plain.chunks_at_once * CHUNK, series.rolls - start)
    roller = SumRoller(plain, chunk_states(series.digest, series.stream, chunk, _lanes_in_turn(rolls, 0)))
    for turn in range(min(TURNS, -(-rolls // LANES))):
        places = roller.roll(_lanes_in_turn(rolls, turn))
        for lane in range(0, len(places), LANES):
            first_roll = start + lane // LANES * CHUNK + turn * LANES
            if series.marks or first_roll < series.kept:
                own = places[lane : lane + LANES]
                totals = Numbers(wide(own) + plain.low, max(-plain.low, plain.high))
                counted.first.add(totals, first_roll, len(own))
                if series.marks:
                    counted.running.add(totals, first_roll, len(own))
        histogram.add_places(places)
        counted.rolls += len(places)
        if host.work_seconds() > _due(series, started, counted.rolls):
            raise TooSlow
        if progress:
            progress(counted.rolls)
    counted.tally.add_histogram(histogram)
    return counted


def _lanes_in_turn(rolls: int, turn: int) -> int:
    """Return how many lanes of a batch have a roll in this turn. Only its last chunk can end early."""
    whole_chunks, rest = divmod(rolls, CHUNK)
    return whole_chunks * LANES + min(LANES, max(0, rest - turn * LANES))


def _count_in_blocks(
    series: Series, evaluation: Evaluation, chunk: int, width: int, started: float, progress: Progress | None
) -> Counted:
    """Roll `r` of a chunk is that of lane `r % LANES` in its turn `r // LANES`."""
    counted = Counted(series)
    rolls = min(CHUNK, series.rolls - chunk * CHUNK)
    states = chunk_states(series.digest, series.stream, chunk, min(rolls, LANES))
    for first_lane in range(0, states.shape[1], width):
        lanes = Lanes(states[:, first_lane : first_lane + width].copy())
        for first_roll in range(first_lane, rolls, LANES):
            if rolls - first_roll < len(lanes):
                lanes.shorten(rolls - first_roll)
            frame = Frame(lanes, Deadline(_due(series, started, counted.rolls + len(lanes))), series.labels)
            frame.check_clock()
            totals = evaluation.totals(frame)
            counted.check_shape(shape_of(totals))
            counted.first.add(totals, chunk * CHUNK + first_roll, len(lanes))
            if isinstance(totals, Records):
                counted.tally.add_records(totals, len(lanes), series.labels)
            else:
                counted.tally.add(totals, len(lanes))
                if series.marks:
                    counted.running.add(totals, chunk * CHUNK + first_roll, len(lanes))
            counted.rolls += len(lanes)
            if progress:
                progress(counted.rolls)
    return counted
