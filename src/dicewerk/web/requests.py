"""The options that the routes take. They are named as the command line's flags are."""

from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, StrictFloat, StrictInt, StrictStr
from pydantic.json_schema import SkipJsonSchema

from dicewerk.sheets.roles import Layout, Role
from dicewerk.web.options import DEFAULTS, LONGEST, NAMES, RANGES

Lang = Literal["en", "de"]
Dialect = Literal["dicewerk", "roll20", "foundry", "avrae", "anydice"]
Source = Literal["system", "random.org"]
Scalar = StrictInt | StrictFloat | StrictStr
Lines = StrictInt | StrictStr | list[StrictInt | StrictStr]
Width = Annotated[int, Field(ge=RANGES["width"][0], le=RANGES["width"][1])]
_TARGET = 'A number, a label, or a range such as "6..8".'


class Options(BaseModel):
    # A misspelt option must not be passed over in silence.
    model_config = ConfigDict(extra="forbid")

    parameters: dict[str, Scalar] | None = Field(
        None, validation_alias=AliasChoices(*NAMES["parameters"]), max_length=LONGEST["parameters"]
    )
    advantage: bool = DEFAULTS["advantage"]
    disadvantage: bool = DEFAULTS["disadvantage"]
    critical: bool = DEFAULTS["critical"]
    dialect: Dialect | None = Field(None, description="Without it, a text that is not ours may show whose it is.")
    lang: Lang = DEFAULTS["lang"]
    # Only the page sends these two, so they are no promise.
    game: SkipJsonSchema[Annotated[str, Field(max_length=LONGEST["game"])] | None] = None
    line_parameters: SkipJsonSchema[
        Annotated[list[dict[str, Scalar]], Field(max_length=LONGEST["line_parameters"])] | None
    ] = None


class Seeded(Options):
    seed: Annotated[StrictStr, Field(max_length=LONGEST["seed"])] | StrictInt | None = None
    source: Source | None = None


class RollRequest(Seeded):
    expression: str = Field(examples=["4d6kh3"])
    times: int = DEFAULTS["times"]
    generator: Literal["sfc32", "mulberry32"] = DEFAULTS["generator"]


class OddsRequest(Options):
    expression: str | list[str] = Field(validation_alias=AliasChoices(*NAMES["expression"]), examples=["2d6"])
    target: Scalar | None = Field(None, description=_TARGET)
    over: dict[str, str | list[Scalar]] | list[str] | str | None = Field(
        None, alias="for", description='One or two parameters to run over: {"n": "1..12"}, {"n": [4, 6]} or "n=1..12".'
    )
    max_seconds: float | None = Field(None, description="It can lower the server's budget, but not raise it.")
    offset: Annotated[int, Field(ge=0)] | Literal["target"] = Field(
        DEFAULTS["offset"], description='"target": the page that holds it.'
    )
    limit: Annotated[int, Field(ge=0)] | None = None


class SimulateRequest(Seeded):
    expression: str = Field(examples=["3d6"])
    rolls: int = DEFAULTS["rolls"]
    against: str | None = None
    target: Scalar | None = Field(None, description=_TARGET)
    max_seconds: float | None = None


class LabRequest(Seeded):
    die: str | None = None
    sides: int | None = None
    dice: list[int] | str = DEFAULTS["dice"]
    rolls: int = DEFAULTS["rolls"]


class CheckRequest(Options):
    die: str = Field(validation_alias=AliasChoices(*NAMES["die"]), examples=["d6"])
    data: str | list[Scalar] | dict[str, Scalar] = Field(
        validation_alias=AliasChoices(*NAMES["data"]),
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
    alpha: float = DEFAULTS["alpha"]


class HeldDie(BaseModel):
    model_config = ConfigDict(extra="forbid")

    place: StrictInt
    value: StrictInt | StrictStr


class RollView(RollRequest):
    held: list[HeldDie] | None = None
    # One more than that of the roll whose dice are held.
    reroll: Annotated[int, Field(ge=RANGES["reroll"][0], le=RANGES["reroll"][1])] | None = None


class OutlineRequest(Options):
    expressions: list[str] = Field(max_length=LONGEST["expressions"])


class OddsView(OddsRequest):
    view: Literal["exactly", "at_least", "at_most"] = DEFAULTS["view"]
    lines: list[int] | None = Field(None, max_length=LONGEST["lines"])  # the places of the outputs to draw, unless all
    width: Width = DEFAULTS["width"]


class SimulateView(SimulateRequest):
    width: Width = DEFAULTS["width"]


class LabView(LabRequest):
    width: Width = DEFAULTS["width"]


class CheckView(CheckRequest):
    is_file: bool = DEFAULTS["is_file"]  # then `data` is its bytes in Base64
    sheet: str | None = None
    width: Width = DEFAULTS["width"]
