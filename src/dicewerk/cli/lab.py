"""dicewerk lab"""

from dicewerk.cli.arguments import (
    EXPRESSION_OPTIONS,
    OUTPUT_OPTIONS,
    PLOT,
    SEED,
    SOURCE,
    Arguments,
    Command,
    Option,
    expression_text,
)
from dicewerk.cli.output import warn_of_fallback
from dicewerk.cli.results import check_plot, progress_line, show
from dicewerk.cli.simulate import CORES, ROLLS, series_options
from dicewerk.defaults import DEFAULT_DICE
from dicewerk.operations.series import lab


def run(arguments: Arguments) -> None:
    arguments.refuse_words()
    check_plot(arguments)
    die, dice = arguments.text("die"), arguments.text("dice")
    with progress_line(arguments.lang) as progress:
        result = lab(
            die and expression_text(die),
            arguments.text_options(),
            series_options(arguments, progress),
            sides=arguments.whole("sides", 6) if arguments.switch("sides") else None,
            dice=DEFAULT_DICE if dice is None else dice,
        )
    warn_of_fallback(result.record.origin, arguments.lang)
    show(arguments, result)


COMMAND = Command(
    run,
    "",
    (
        Option("sides", "N", "cli.option_sides"),
        Option("die", "EXPR", "cli.option_lab_die"),
        Option("dice", "1,2,5,10", "cli.option_dice"),
        ROLLS,
        SEED,
        SOURCE,
        CORES,
        PLOT,
        *EXPRESSION_OPTIONS,
        *OUTPUT_OPTIONS,
    ),
    ("--plot lab.png", "--die 'd{1,1,1,2,6}' --dice 1,2,5,30"),
)
