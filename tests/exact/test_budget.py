"""The budget covers the job, and only the job. Clocks and memory are simulated, so no test is timed."""

import threading

import pytest

import dicewerk
from dicewerk import DiceError, host, limits
from dicewerk.exact.budget import Budget, CountedBudget
from dicewerk.stats import series
from dicewerk.stats.roll_figures import _worked_out, outlook_of
from dicewerk.syntax.expression import prepare
from dicewerk.syntax.presets import all_presets

GB = 10**9


class Machine:
    """Time passes and memory grows only when a test says so."""

    def __init__(self):
        self.wall = self.work = 0.0
        self.memory = host.MemoryUse(GB // 10, 0, 0, 0)

    def passes(self, seconds, *, working):
        self.wall += seconds
        self.work += seconds * working

    def grows(self, own=0, others=0):
        now = self.memory
        self.memory = host.MemoryUse(
            now.resident + own + others,
            now.others_seconds + others / GB,
            now.own_touched + own,
            now.others_touched + others,
        )
        self.passes(1, working=False)


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(host, "wall_seconds", lambda: machine.wall)
    monkeypatch.setattr(host, "work_seconds", lambda: machine.work)
    monkeypatch.setattr(host, "memory_use", lambda: machine.memory)
    return machine


def test_waiting_for_a_busy_machine_costs_nothing(machine):
    budget = Budget(10)
    machine.passes(2, working=True)
    machine.passes(500, working=False)
    budget.check()
    assert budget.seconds_left == 8
    machine.passes(9, working=True)
    with pytest.raises(DiceError, match="10 s"):
        budget.check()


def test_a_step_that_cannot_fit_is_not_started(machine):
    with pytest.raises(DiceError, match="10 s"):
        Budget(10).check(steps=10**9)


def test_only_the_jobs_own_parts_count(machine):
    budget = Budget(10)
    machine.passes(500, working=True)
    with budget.resumed():
        budget.check()
        machine.passes(3, working=True)
    assert budget.seconds_left == 7


def test_another_threads_clock_is_not_compared_with_the_first(machine):
    budget, left = Budget(10), []
    machine.passes(500, working=True)
    thread = threading.Thread(target=lambda: left.append(budget.seconds_left))
    thread.start()
    thread.join()
    assert left == [10]


def test_lazy_properties_do_not_pay_for_the_programs_work(machine):
    found, large = dicewerk.odds("d6!"), dicewerk.odds("d120000")
    machine.passes(500, working=True)
    assert (found.min, found.unbounded, float(found.mean)) == (1, ["max"], pytest.approx(4.2))
    machine.passes(500, working=True)
    assert large.mean == 60000.5
    assert large.to_dict()["outcomes"][-1]["value"] == 120_000


def test_only_the_jobs_own_memory_counts(machine):
    budget = Budget()
    for _ in range(4):
        machine.grows(own=GB // 10, others=GB)
        budget.check()
    machine.grows(own=GB, others=GB)
    with pytest.raises(DiceError, match="2 GB"):
        budget.check()


def test_memory_is_divided_where_the_system_counts_no_pages():
    before = host.MemoryUse(GB, 0, 0, 0)
    assert host.MemoryUse(2 * GB, 0, 0, 0).own_growth_since(before) == GB
    assert host.MemoryUse(2 * GB, 0.3, 0, 0).own_growth_since(before) == 0


def test_the_real_memory_of_another_thread_is_left_out():
    size, held = 100_000_000, []
    host.memory_use()
    first = host.memory_use()
    host.start_thread(lambda: held.append(b"x" * size)).join()
    second = host.memory_use()
    assert second.resident - first.resident > size * 0.8
    assert second.own_growth_since(first) < size * 0.2


def test_output_that_cannot_fit_is_refused_or_shortened(machine):
    found = dicewerk.odds("d400000", max_seconds=0.5)
    for write in (found.to_dict, found.chart, lambda: found._report.as_csv("en")):
        with pytest.raises(DiceError, match=r"Writing down.*max_seconds"):
            write()
    lines = str(found).splitlines()
    assert len(lines) < 1_100
    assert lines[-2].split()[0] == "400,000"
    assert lines[-1].startswith("Shortened to 1,000 of 400,000 rows")


def test_text_that_fits_has_every_row(machine):
    assert len(str(dicewerk.odds("d5000", max_seconds=0.01)).splitlines()) > 5_000


@pytest.mark.parametrize(("rolls", "left"), [(limits.PACED_ROLLS, 3), (10 * limits.PACED_ROLLS, 10)])
def test_the_odds_beside_a_series_get_what_its_rolls_leave(machine, monkeypatch, rolls, left):
    run_series, odds, given = series.run_series, series.Odds, []
    monkeypatch.setattr(series, "run_series", lambda *args: (run_series(*args), machine.passes(7, working=True))[0])
    monkeypatch.setattr(series, "Odds", type("Odds", (odds,), {"__init__": spying(odds.__init__, given)}))
    dicewerk.simulate("2d6", rolls=rolls, seed=1)
    assert given == [left]


def spying(initialise, given):
    def spy(self, expression, budget):
        given.append(budget.seconds_left)
        initialise(self, expression, budget)

    return spy


def test_counted_work_adds_up():
    budget = CountedBudget(0.1)
    budget.check(steps=400_000)
    budget.count(400_000)
    with pytest.raises(DiceError):
        budget.check()


@pytest.mark.parametrize(("text", "mean"), [("4d6kh3", 15869 / 1296), ("3d6!", 12.6), ("abs(d20000)", 10000.5)])
def test_a_rolls_figures_read_no_clock(monkeypatch, text, mean):
    for name in ("wall_seconds", "work_seconds", "memory_use"):
        monkeypatch.setattr(host, name, None)
    assert _worked_out.__wrapped__(prepare(text)).mean == pytest.approx(mean)


@pytest.mark.parametrize("name", [name for name in all_presets() if name != "kniffel-best"])
def test_every_preset_with_numbers_shows_its_mean(name):
    """Best play in Kniffel is more work than a roll spends on its figures."""
    expression = prepare(f"@{name}")
    assert expression.labels or outlook_of(expression).mean is not None
