"""The shapes of the answers, for /openapi.json. The reports make the JSON; a test holds the two together."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from dicewerk.sheets.roles import Layout, Role
from dicewerk.web.requests import Dialect

Value = int | str
Outcome = Value | dict[str, Value]  # a record is an object
End = Literal["min", "max"]
Facts = list[list[str]]  # each a name and its figure, in words


class Shape(BaseModel):
    model_config = ConfigDict(extra="allow")  # later releases may add keys


class SheetColumn(Shape):
    number: int
    role: Role | None


class SheetRow(SheetColumn):
    cells: list[str]


class Cell(Shape):
    row: int
    column: int


class Sheet(Shape):
    rows: list[SheetRow]
    columns: list[SheetColumn]
    row_count: int
    column_count: int
    fault: Cell | None


class SheetReading(Shape):
    text: str
    options: dict[str, str | list[str] | dict[str, str | list[str]]]


class Problem(Shape):
    code: Literal["syntax", "ambiguous", "unknown_name", "invalid", "endless", "limit", "data"]
    message: str
    start: int | None
    end: int | None
    expression: str | None
    suggestions: list[str]
    question: str | None = None
    sheet: Sheet | None = None
    readings: list[SheetReading] = []


class Error(Shape):
    error: Problem


ERRORS: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "model": Error,
        "description": "400 for bad input, 403 for a foreign Host or Origin, 408 for a stalled request, "
        "413 for one that is too large.",
    },
    500: {"model": Error, "description": "A worker process was ended, or the server failed."},
    503: {"model": Error, "description": "The queue is full. Try again shortly."},
}


class Explained(Shape):
    reading: str
    notes: list[str]
    parameters: dict[str, Value]
    advantage: bool = Field(description="False also for a line of a comparison that cannot take it.")
    disadvantage: bool
    critical: bool = Field(description="Whether the dice of this text are doubled.")
    distinction_text: str = Field(description="In a comparison, the settings that belong to this line's name.")
    dialect: Dialect = Field(description="The dialect in which the text was read.")
    translation: str | None = Field(description="Another tool's text in our notation.")
    caption: str = Field(description="The chat text or comment of another tool's text.")


class Described(Explained):
    expression: str


class Sourced(Shape):
    seed: str | None
    source: Literal["system", "random.org", "seed"]
    generator: str
    source_text: str
    fallback_text: str | None = Field(description="Why the source that was asked for was not used.")


class Labelled(Shape):
    label: bool = Field(False, description="Present if the value is a label, and not a number.")
    value_text: str = Field("", description="The value in the language asked for.")


class Ranged(Described):
    name: str = Field("", description="Present if this is one of several results of a text.")
    min: Value | None
    max: Value | None
    unbounded: list[End]
    mean: float | None


class Die(Shape):
    sides: int | None
    value: Value
    label: bool = Field(False, description="Present if the value is a label, and not a number.")
    kept: bool
    marks: list[Literal["rerolled", "exploded"]]
    tag: str | None
    shown: list[Value] = Field(description="Each face that the die showed.")
    natural: int | None = Field(description="20 or 1, for a d20 that counts and shows one of them.")
    success: bool | None
    text: str = Field(description="The value in words.")
    die: str = Field(description="The kind of die, in words.")
    card: bool
    tone: Literal["good", "bad"] | None = Field(description="For whoever rolled it. A game's overrides `natural`.")
    counts: bool = Field(description="False for a die that is dropped, or that the game passes over.")
    note_text: str = Field(description="What the die did in the game.")


class Named(Labelled):
    name: str
    value: Outcome | list[Value] = Field(description="A list for a pool of labels.")


class Branch(Shape):
    condition: str
    holds: bool


class Step(Shape):
    level: int = Field(description="How deep the step is nested, from 0.")
    kind: str
    text: str
    dice: list[int] = Field(description="Places in the roll's `dice`, counted from 0.")


class Taken(Shape):
    start: int
    end: int
    taken: int = Field(description="Counted from 0.")
    text: str


class Game(Shape):
    name: str
    title_text: str
    edited: bool


class GameVerdict(Shape):
    text: str
    tone: Literal["great", "good", "neutral", "bad", "awful"]
    detail_text: str


class Group(Shape):
    title_text: str
    dice: list[int] = Field(description="Places in the roll's `dice`, counted from 0.")
    note_text: str
    colour: str | None = Field(description="The colour that these dice have in the game.")


class Roll(Labelled):
    name: str = Field("", description="Present if the text has several results.")
    total: Outcome
    total_text: str
    sum: Value | None
    modifier: Value | None
    highest: Value | None
    lowest: Value | None
    dice: list[Die]
    verdict: GameVerdict | None = Field(description="The result in the words of the game.")
    groups: list[Group] = Field(description="In a game, whose dice are whose. Each die is in one group.")
    names: list[Named]
    branches: list[Branch]
    tags: dict[str, Value] = Field(description="What each tag adds to the total, where that is defined.")
    steps: list[Step] = Field(description="The roll as it is told, in order.")
    facts: Facts
    fields: Facts
    tries: int | None = Field(description="How often the text's own chain was rolled until its condition held.")
    choices: list[Taken]


class Rolls(Ranged, Sourced):
    game: Game | None
    die_mean: float | None
    rolls: list[Roll]
    results: "list[Rolls]" = Field([], description="Present for a macro of more than six rolls: one for each.")


class Worded(Labelled):
    name_text: str = Field("", description="Present if a game has a word for this result.")


class Chance(Worded):
    value: Outcome
    weight: str
    probability: float
    probability_text: str
    at_least: float | None = Field(description="Null for a record.")
    at_most: float | None
    at_least_text: str = Field("", description="Present if `limit` was given.")
    at_most_text: str = Field("", description="Present if `limit` was given.")


class Aim(Worded):
    value: Value = Field(description='For a range, a text such as "6..8".')
    from_: Value = Field(0, alias="from", description="Present for a range.")
    to: Value = Field(0, description="Present for a range.")


class Target(Aim):
    """A range has `between`, and any other target has the three other chances."""

    exactly: str = ""
    at_least: str = ""
    at_most: str = ""
    between: str = ""
    exactly_text: str = ""
    at_least_text: str = ""
    at_most_text: str = ""
    between_text: str = ""
    facts_text: Facts


class Option(Shape):
    text: str
    mean: float | None = Field(description="Null for an option that never ends.")


class Decision(Shape):
    start: int
    end: int
    situation: dict[str, Outcome | list[Value]] = Field(description="The names that are known. A pool is a list.")
    taken: int = Field(description="Counted from 0.")
    options: list[Option]


class Distribution(Ranged):
    mean_fraction: str | None
    variance: float | None
    variance_fraction: str | None
    sd: float | None
    within: dict[str, str] | None = Field(description='The chance within "1", "2" and "3" sd of the mean, if proved.')
    yes: str | None = Field(description="For a yes-or-no question, its chance.")
    median: Value | None
    error_bound: float
    denominator: str
    outcome_count: int
    highest_probability: float
    offset: int
    outcomes: list[Chance]
    target: Target | None
    facts_text: Facts
    given: str | None = Field(description="The chance of the condition that ends the text's own chain.")
    choices: list[Decision] = Field(description="How to play, in the first 1,000 situations.")
    choice_count: int
    fields_text: dict[str, str] = Field(description="The name of each field in words.")
    fields: "dict[str, Distribution] | None" = Field(description="For a record, the odds of each field.")


class Comparison(Shape):
    higher: str
    equal: str
    lower: str
    facts_text: Facts


class Pair(Shape):
    first: int = Field(description="A place in `results`, counted from 0.")
    second: int
    higher: str
    equal: str
    lower: str


class Odds(Shape):
    results: list[Distribution]
    comparison: Comparison | None = None
    field_comparisons: dict[str, Comparison] = Field({}, description="For two records, of each field that both have.")
    pairs: list[Pair] = Field([], description="For three or more results, each two that give only numbers.")
    field_pairs: dict[str, list[Pair]] = Field({}, description="The same for each field of records.")
    no_pairs_text: str = Field("", description="Present if the pairs are too many or too slow.")


class Spread(Shape):
    mean: float | None
    sd: float | None


class Range(Shape):
    from_: Outcome = Field(alias="from")
    to: Outcome
    expected: float | None


class Class(Range):
    observed: int


class Bin(Range):
    count: int


class Test(Shape):
    statistic: float | None
    df: int
    p_value: float


class ChiSquare(Test):
    classes: list[Class]


class Tally(Labelled):
    value: Outcome
    count: int
    expected: float | None


class Count(Tally, Worded):
    pass


class Hits(Shape):
    count: int
    share: float
    low: float = Field(description="With `high`, Wilson's 95 % interval of the chance.")
    high: float
    probability: float | None = Field(description="By the exact odds.")


class SeriesTarget(Aim):
    exactly: Hits | None
    at_least: Hits | None
    at_most: Hits | None
    between: Hits | None


class Series(Described, Sourced):
    against: str | None
    rolls: int
    observed: Spread
    expected: Spread | None
    outcomes: list[Count] | None
    bins: list[Bin] | None
    target: SeriesTarget | None
    yes: Hits | None = Field(description="For a yes-or-no question.")
    chi_square: ChiSquare | None
    impossible: list[Outcome]
    verdict_text: str
    fields: "dict[str, Series] | None" = Field(description="For a record, the series of each field.")


class Average(Shape):
    average: float
    total: Value
    count: int
    expected: float | None


class Averages(Shape):
    dice: int
    observed: Spread
    expected: Spread
    outcomes: list[Average]


class Mark(Shape):
    roll: int
    mean: float


class Lab(Explained, Sourced):
    die: str
    expected: Spread = Field(description="Of one die.")
    rolls: int
    series: list[Averages]
    running_mean: list[Mark]


class Power(Shape):
    value: Value
    detectable_ratio: float | None
    rolls_needed: int | None


class Face(Tally):
    interval: list[int] = Field(description="The lowest and highest count that a fair die is expected to show.")
    stands_out: bool


class Verdict(Shape):
    name: str | None
    rolls: int
    outcomes: list[Face]
    mean: float | None
    chi_square: ChiSquare | None
    method: Literal["chi_square", "monte_carlo", "binomial"]
    p_value: float | None
    adjusted_p_value: float | None
    flagged: bool
    too_good: bool
    power: Power
    verdict_text: str


class Check(Described):
    alpha: float
    layout: Layout
    summary_text: str
    input_text: str
    warnings_text: list[str]
    fair_mean: float | None
    sheet: Sheet | None
    results: list[Verdict]
    pooled: Verdict | None
    combined: Test | None


class PresetParameter(Shape):
    name: str
    default: Value | None
    min: int
    max: int
    meaning_text: str
    label_text: str = Field(description="A short name, for a field.")


class Preset(Shape):
    name: str
    group: str = Field(description="The kind of game, such as `roleplaying` or `board`.")
    title_text: str
    rule_text: str
    expression: str
    parameters: list[PresetParameter]
    fields_text: dict[str, str]
    labels_text: dict[str, str]


class Presets(Shape):
    presets: list[Preset]


class Algorithms(Shape):
    roll: str
    series: str
    odds: str
    test: str


class Limits(Shape):
    text_length: int
    nesting: int
    dice: int
    sides: int
    outcomes: int
    sweep_points: int
    odds_seconds: float
    times: int
    rolls: int
    series_seconds: float
    request_bytes: int
    check_request_bytes: int
    upload_bytes: int
    answer_bytes: int
    waiting_requests: int


class Defaults(Shape):
    source: Literal["system", "random.org"]
    rolls: int
    dice: list[int]
    alpha: float


class About(Shape):
    version: str
    languages: list[str]
    algorithms: Algorithms
    limits: Limits
    defaults: Defaults
