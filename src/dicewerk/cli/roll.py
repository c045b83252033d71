"""dicewerk roll"""

from dicewerk.cli.arguments import EXPRESSION_OPTIONS, OUTPUT_OPTIONS, SEED, SOURCE, Arguments, Command, Option
from dicewerk.cli.output import emit, warn_of_fallback
from dicewerk.library.roll import roll
from dicewerk.report import roll as report


def run(arguments: Arguments) -> None:
    result = roll(
        arguments.expression(),
        times=arguments.whole("times", 1),
        seed=arguments.text("seed"),
        generator=arguments.text("generator") or "sfc32",
        source=arguments.text("source"),
        **arguments.expression_options(),
    )
    rolls, lang = result._rolls, arguments.lang
    warn_of_fallback(rolls.origin, lang)
    emit(
        arguments,
        text=lambda style: report.as_text(rolls, lang, style),
        json=result.to_dict,
        csv=lambda: report.as_csv(rolls, lang),
    )


COMMAND = Command(
    run,
    "EXPR",
    (
        Option("times", "N", "cli.option_times"),
        SEED,
        Option("generator", "sfc32|mulberry32", "cli.option_generator"),
        SOURCE,
        *EXPRESSION_OPTIONS,
        *OUTPUT_OPTIONS,
    ),
    ("'2d6+3'", "'d20+5' --advantage", "'4d6kh3' --times 6", "@dsa5 --set skill=7"),
)
