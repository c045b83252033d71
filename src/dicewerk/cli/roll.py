"""dicewerk roll"""

from dicewerk.cli.arguments import EXPRESSION_OPTIONS, OUTPUT_OPTIONS, SEED, SOURCE, Arguments, Command, Option
from dicewerk.cli.output import emit, warn_of_fallback
from dicewerk.operations.roll import roll
from dicewerk.randomness.sources import open_stream
from dicewerk.report import roll as report
from dicewerk.report.roll_line import as_lines

_FORMATS = "text|line|markdown|json|csv"


def run(arguments: Arguments) -> None:
    text, times, lang = arguments.expression(), arguments.whole("times", 1), arguments.lang
    seed, source, generator = arguments.text("seed"), arguments.text("source"), arguments.text("generator") or "sfc32"
    rolls = roll(text, arguments.text_options(), times, lambda: open_stream(seed, source, generator))
    warn_of_fallback(rolls.origin, lang)
    form = arguments.text("format")
    is_short = form in ("line", "markdown")
    emit(
        arguments,
        text=lambda style: (
            as_lines(rolls, lang, markdown=form == "markdown")
            if is_short
            else report.as_text(rolls, lang, style, steps=arguments.switch("steps"))
        ),
        json=lambda: report.as_json(rolls, lang),
        csv=lambda: report.as_csv(rolls, lang),
    )


COMMAND = Command(
    run,
    "EXPR",
    (
        Option("times", "N", "cli.option_times"),
        Option("steps", None, "games.option_steps"),
        SEED,
        Option("generator", "sfc32|mulberry32", "cli.option_generator"),
        SOURCE,
        *EXPRESSION_OPTIONS,
        *(option._replace(value=_FORMATS) if option.name == "format" else option for option in OUTPUT_OPTIONS),
    ),
    ("'2d6+3'", "'d20+5' --advantage", "'4d6kh3' --times 6", "@dsa5 --set skill=7"),
)
