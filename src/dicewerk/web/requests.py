"""The options that the routes take. They are named as the command line's flags are."""

from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, StrictFloat, StrictInt, StrictStr
from pydantic.json_schema import SkipJsonSchema

from dicewerk.operations.check import DEFAULT_ALPHA
from dicewerk.operations.series import DEFAULT_DICE, DEFAULT_ROLLS
from dicewerk.sheets.roles import Layout, Role

Lang = Literal["en", "de"]
Dialect = Literal["dicewerk", "roll20", "foundry", "avrae", "anydice"]
Source = Literal["system", "random.org"]
Scalar = StrictInt | StrictFloat | StrictStr
Lines = StrictInt | StrictStr | list[StrictInt | StrictStr]
Width = Annotated[int, Field(ge=150, le=2_000)]
_TARGET = 'A number, a label, or a range such as "6..8".'


class Options(BaseModel):
    # A misspelt option must not be passed over in silence.
    model_config = ConfigDict(extra="forbid")

    parameters: dict[str, Scalar] | None = Field(
        None, validation_alias=AliasChoices("parameters", "set"), max_length=2_000
    )
    advantage: bool = False
    disadvantage: bool = False
    critical: bool = False
    dialect: Dialect | None = Field(None, description="Without it, a text that is not ours may show whose it is.")
    lang: Lang = "en"
    # Only the page sends these two, so they are no promise.
    game: SkipJsonSchema[Annotated[str, Field(max_length=100)] | None] = None
    line_parameters: SkipJsonSchema[Annotated[list[dict[str, Scalar]], Field(max_length=20)] | None] = None


class Seeded(Options):
    seed: Annotated[StrictStr, Field(max_length=10_000)] | StrictInt | None = None
    source: Source | None = None


class RollRequest(Seeded):
    expression: str = Field(examples=["4d6kh3"])
    times: int = 1
    generator: Literal["sfc32", "mulberry32"] = "sfc32"


class OddsRequest(Options):
    expression: str | list[str] = Field(validation_alias=AliasChoices("expression", "expressions"), examples=["2d6"])
    target: Scalar | None = Field(None, description=_TARGET)
    over: dict[str, str | list[Scalar]] | list[str] | str | None = Field(
        None, alias="for", description='One or two parameters to run over: {"n": "1..12"}, {"n": [4, 6]} or "n=1..12".'
    )
    max_seconds: float | None = Field(None, description="It can lower the server's budget, but not raise it.")
    offset: Annotated[int, Field(ge=0)] | Literal["target"] = Field(0, description='"target": the page that holds it.')
    limit: Annotated[int, Field(ge=0)] | None = None


class SimulateRequest(Seeded):
    expression: str = Field(examples=["3d6"])
    rolls: int = DEFAULT_ROLLS
    against: str | None = None
    target: Scalar | None = Field(None, description=_TARGET)
    max_seconds: float | None = None


class LabRequest(Seeded):
    die: str | None = None
    sides: int | None = None
    dice: list[int] | str = list(DEFAULT_DICE)
    rolls: int = DEFAULT_ROLLS


class CheckRequest(Options):
    die: str = Field(validation_alias=AliasChoices("die", "expression"), examples=["d6"])
    data: str | list[Scalar] | dict[str, Scalar] = Field(
        validation_alias=AliasChoices("data", "rolls", "counts", "text"),
        description="The rolls, a tally of faces and counts, or the text of a log. It is never a path.",
        examples=[[3, 6, 1, 5]],
    )
    layout: Layout | None = None
    column: str | list[str] | None = None
    by: StrictStr | StrictInt | None = Field(None, description="The column that names each roll's die or player.")
    where: dict[str, Scalar | list[Scalar]] | None = Field(None, description='The rows that count: {"Die": "d6"}.')
    skip_rows: Lines | None = Field(None, description='Rows to leave out: [1, 32] or "1,32-35".')
    skip_columns: Lines | None = Field(None, description='Columns to leave out: [1, "F"] or "A,F-H".')
    row_roles: dict[str, Role] | None = Field(None, description='What rows are: {"3": "header"}.')
    column_roles: dict[str, Role] | None = Field(None, description='What columns are: {"B": "index"}.')
    alpha: float = DEFAULT_ALPHA


class HeldDie(BaseModel):
    model_config = ConfigDict(extra="forbid")

    place: StrictInt
    value: StrictInt | StrictStr


class RollView(RollRequest):
    held: list[HeldDie] | None = None
    reroll: Annotated[int, Field(ge=1, le=10**9)] | None = None  # one more than that of the roll whose dice are held


class OutlineRequest(Options):
    expressions: list[str] = Field(max_length=20)


class OddsView(OddsRequest):
    view: Literal["exactly", "at_least", "at_most"] = "exactly"
    lines: list[int] | None = Field(None, max_length=1_000)  # the places of the outputs to draw, unless all
    width: Width = 640


class SimulateView(SimulateRequest):
    width: Width = 640


class LabView(LabRequest):
    width: Width = 640


class CheckView(CheckRequest):
    is_file: bool = False  # then `data` is its bytes in Base64
    sheet: str | None = None
    width: Width = 640
