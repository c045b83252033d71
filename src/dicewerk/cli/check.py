"""dicewerk check"""

from pathlib import Path

from dicewerk.cli.arguments import EXPRESSION_OPTIONS, OUTPUT_OPTIONS, PLOT, Arguments, Command, Option
from dicewerk.cli.output import warn
from dicewerk.cli.results import check_plot, show
from dicewerk.cli.streams import read_input
from dicewerk.defaults import DEFAULT_ALPHA
from dicewerk.errors import refusal
from dicewerk.operations.check import READ_BYTES, check
from dicewerk.operations.sheet_options import sheet_hints
from dicewerk.sheets.roles import LAYOUTS


def run(arguments: Arguments) -> None:
    arguments.refuse_words(allowed=1)
    check_plot(arguments)
    die = arguments.text("die")
    if not arguments.words or die is None:
        raise refusal("invalid", "cli.missing_file")
    (path,) = arguments.words
    for written in filter(None, map(arguments.text, ("output", "plot"))):
        if path != "-" and Path(written).resolve() == Path(path).resolve():
            raise refusal("invalid", "cli.same_file", path=path)
    hints = sheet_hints(
        layout=arguments.text("layout"),
        column=arguments.every("column"),
        sheet=arguments.text("sheet"),
        by=arguments.text("by"),
        where=_conditions(arguments),
        skip_rows=arguments.every("skip-rows"),
        skip_columns=arguments.every("skip-columns"),
        row_roles=arguments.assignments("row-role"),
        column_roles=arguments.assignments("column-role"),
    )
    data = read_input(READ_BYTES) if path == "-" else Path(path)
    result = check(data, die, arguments.text_options(), hints, alpha=arguments.decimal("alpha", DEFAULT_ALPHA))
    if arguments.text("format") == "csv" or arguments.text("output"):  # there, nobody would see it
        for line in (result.how_read(arguments.lang), *result.warnings(arguments.lang)):
            warn(line)
    show(arguments, result)


def _conditions(arguments: Arguments) -> dict[str, list[str]]:
    conditions: dict[str, list[str]] = {}
    for column, value in arguments.pairs("where"):
        conditions.setdefault(column, []).append(value)
    return conditions


COMMAND = Command(
    run,
    "FILE --die EXPR",
    (
        Option("die", "EXPR", "cli.option_check_die"),
        Option("layout", "|".join(LAYOUTS), "cli.option_layout"),
        Option("column", "NAME", "cli.option_column"),
        Option("sheet", "NAME", "cli.option_sheet"),
        Option("by", "COLUMN", "cli.option_by"),
        Option("where", "COLUMN=VALUE", "cli.option_where"),
        Option("skip-rows", "1,32-35", "cli.option_skip_rows"),
        Option("skip-columns", "A,F-H", "cli.option_skip_columns"),
        Option("row-role", "3=header", "cli.option_row_role"),
        Option("column-role", "B=index", "cli.option_column_role"),
        Option("alpha", "0.05", "cli.option_alpha"),
        PLOT,
        *EXPRESSION_OPTIONS,
        *OUTPUT_OPTIONS,
    ),
    (
        "rolls.txt --die 'd20'",
        "class.xlsx --die 'd6' --plot class.png",
        "log.csv --die 'd20' --by Player",
        "- --die '2d6' < sums.txt",
    ),
)
