"""dicewerk simulate"""

from dicewerk import limits
from dicewerk.cli.arguments import EXPRESSION_OPTIONS, OUTPUT_OPTIONS, PLOT, SEED, SOURCE, Arguments, Command, Option
from dicewerk.cli.output import warn_of_fallback
from dicewerk.cli.results import check_plot, progress_line, show
from dicewerk.defaults import DEFAULT_ROLLS
from dicewerk.operations.series import SeriesOptions, simulate
from dicewerk.randomness.sources import series_origin
from dicewerk.stats.series import Progress

ROLLS = Option("rolls", "N", "cli.option_rolls")
CORES = Option("cores", "N", "cli.option_cores")


def series_options(arguments: Arguments, progress: Progress) -> SeriesOptions:
    """Return what `simulate` and `lab` both take."""
    return SeriesOptions(
        rolls=arguments.whole("rolls", DEFAULT_ROLLS),
        origin=lambda: series_origin(arguments.text("seed"), arguments.text("source")),
        cores=arguments.whole("cores", 1) if arguments.switch("cores") else None,
        progress=progress,
    )


def run(arguments: Arguments) -> None:
    check_plot(arguments)
    with progress_line(arguments.lang) as progress:
        result = simulate(
            arguments.expression(),
            arguments.text_options(),
            series_options(arguments, progress),
            against=arguments.text("against"),
            max_seconds=arguments.decimal("max-seconds", limits.SECONDS),
            target=arguments.text("target"),
            lang=arguments.lang,
        )
    warn_of_fallback(result.record.origin, arguments.lang)
    show(arguments, result)


COMMAND = Command(
    run,
    "EXPR",
    (
        ROLLS,
        Option("target", "K", "cli.option_target"),
        Option("against", "EXPR", "cli.option_against"),
        SEED,
        SOURCE,
        Option("max-seconds", "S", "cli.option_max_seconds"),
        CORES,
        PLOT,
        *EXPRESSION_OPTIONS,
        *OUTPUT_OPTIONS,
    ),
    ("'3d6' --rolls 1000000", "'d{1..6,6}' --against 'd6' --rolls 300", "'2d6' --seed monday --plot series.png"),
)
