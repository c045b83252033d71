"""AnyDice programs: each output becomes a result of odds."""

from collections.abc import Mapping, Sequence

from dicewerk.errors import DiceError, refusal
from dicewerk.exact.budget import Budget
from dicewerk.exact.odds import Odds, Tabulation, compare_odds
from dicewerk.exact.outputs import OutputOdds, OutputText
from dicewerk.language.catalog import Message
from dicewerk.operations.lines import check_taken, fitted, told_apart
from dicewerk.operations.texts import is_program, read_all
from dicewerk.report.values import Json
from dicewerk.syntax.text_options import TextOptions

_LONGEST_STATEMENT = 1_000  # a loop repeats it in each of its results


def tabulate_programs(
    texts: Sequence[object], options: TextOptions, ranges: Mapping[str, object], budget: Budget, lang: str
) -> Tabulation:
    """Work out the odds of all outputs, and of any other texts that stand beside the programs."""
    others = [text for text in texts if not isinstance(text, Odds) and not is_program(text, options)]
    has_mode = options.d20_keep or options.critical
    if options.parameters or any(options.line_parameters) or ranges or (has_mode and not others):
        raise refusal("invalid", "programs.no_options")
    check_taken([fitted(text, options) for text in others])
    results: list[Odds] = []
    for text in texts:
        if isinstance(text, Odds):
            results.append(text)
        elif isinstance(text, str) and is_program(text, options):
            results += _odds_of_outputs(text, options, budget)
        else:
            line = fitted(text, options)
            read = [line.noted(expression, options) for expression in read_all(text, line.options)]
            results += [Odds(expression, budget) for expression in told_apart(read, (), lang)]
    comparison = compare_odds(results[0], results[1], budget) if len(results) == 2 else None
    return Tabulation(results, comparison=comparison)


def _odds_of_outputs(program: str, options: TextOptions, budget: Budget) -> list[Odds]:
    """Run a program, and return the odds of its outputs in order. Each carries the notes on the whole program."""
    from dicewerk.dialects.anydice.program import run

    try:
        found = run(program, budget)
        notes = [*_notes_on_reading(options), *found.notes]
        return [
            OutputOdds(OutputText(_clipped(program[slice(*output.span)]), output.name, notes), output.table, budget)
            for output in found.outputs
        ]
    except DiceError as error:
        error.expression = program
        raise


def program_outline(program: str, options: TextOptions, lang: str) -> Json:
    """Say what is known of a program without running it."""
    from dicewerk.dialects.anydice.parser import parse

    try:
        parse(program)
    except DiceError as error:
        error.expression, error.lang = program, lang
        return error.to_dict()
    notes = [note.text(lang) for note in _notes_on_reading(options)]
    return {"reading": Message("programs.outline").text(lang), "notes": notes}


def _notes_on_reading(options: TextOptions) -> list[Message]:
    return [] if options.dialect == "anydice" else [Message("dialects.read_as", tool="AnyDice")]


def _clipped(statement: str) -> str:
    return statement if len(statement) <= _LONGEST_STATEMENT else statement[: _LONGEST_STATEMENT - 1] + "…"
