"""`odds`, `compare` and `sweep`."""

from collections.abc import Iterable, Mapping

from dicewerk import limits
from dicewerk.errors import refusal
from dicewerk.library.distribution import Distribution as Distribution
from dicewerk.library.distributions import Distributions
from dicewerk.library.guard import public
from dicewerk.operations.derive import as_parameter
from dicewerk.operations.odds import tabulate
from dicewerk.syntax.rollable import Rollable
from dicewerk.syntax.rolled_parameters import RolledParameter
from dicewerk.syntax.text_options import TextOptions, text_options


class _ForOdds(Rollable):
    """A distribution as a parameter of odds, which unlike a roll can do with a cut table."""

    def __init__(self, distribution: Distribution) -> None:
        self._distribution = distribution

    def _as_parameter(self) -> RolledParameter:
        return as_parameter(self._distribution._odds, self._distribution._lang, for_odds=True)


def _options(
    parameters: object, advantage: object, disadvantage: object, dialect: object, critical: object
) -> TextOptions:
    options = text_options(parameters, advantage, disadvantage, dialect, critical)
    if not options.parameters:
        return options
    given = options.parameters.items()
    return options._replace(parameters={name: _ForOdds(v) if isinstance(v, Distribution) else v for name, v in given})


@public
def odds(
    expression: str,
    *,
    target: object = None,
    parameters: Mapping[str, object] | None = None,
    advantage: bool = False,
    disadvantage: bool = False,
    critical: bool = False,
    dialect: str | None = None,
    max_seconds: float = limits.SECONDS,
    lang: str = "en",
) -> Distribution:
    """Return the exact odds of `expression`.

    `target` is a number, a label or a range such as `"6..8"` whose chances are shown apart. Work that would take more
    than `max_seconds` is refused. `parameters`, `advantage`, `disadvantage`, `critical`, `dialect` and `lang` work as
    in `roll`. A parameter may also be a `Distribution`, which is rolled once.

    Where a game adds up over many rounds and its mean is exact, the table is made when it is first read, in what is
    left of `max_seconds`. So a `limit` may come from that reading.

    >>> dicewerk.odds("d20", advantage=True).at_least(11)
    Fraction(3, 4)
    """
    options = _options(parameters, advantage, disadvantage, dialect, critical)
    report = tabulate([expression], options, target=target, max_seconds=max_seconds, lang=lang, table_may_wait=True)
    first, *others = report.tabulation.results
    if others and report.tabulation.has_outputs:
        raise refusal("invalid", "programs.one_output", count=1 + len(others))
    if others:
        with first.expression:
            raise refusal("invalid", "dialects.several_odds", count=1 + len(others))
    return Distribution(report, lang)


@public
def compare(
    *expressions: str | Distribution,
    target: object = None,
    parameters: Mapping[str, object] | None = None,
    advantage: bool = False,
    disadvantage: bool = False,
    critical: bool = False,
    dialect: str | None = None,
    max_seconds: float = limits.SECONDS,
    lang: str = "en",
) -> Distributions:
    """Return the exact odds of up to 20 `expressions`, side by side. Each is a text or a `Distribution`.

    `target` and `max_seconds` work as in `odds`, and the seconds are for all texts together. `parameters`, `advantage`,
    `disadvantage`, `critical`, `dialect` and `lang` work as in `roll`.

    >>> [each.mean for each in dicewerk.compare("2d6", "d12").results]
    [Fraction(7, 1), Fraction(13, 2)]
    """
    options = _options(parameters, advantage, disadvantage, dialect, critical)
    texts = [each._odds if isinstance(each, Distribution) else each for each in expressions]
    has_options = options.parameters or options.d20_keep or options.critical
    if has_options and texts and all(isinstance(each, Distribution) for each in expressions):
        raise refusal("invalid", "derived.no_text")
    return Distributions(tabulate(texts, options, target=target, max_seconds=max_seconds, lang=lang), lang)


@public
def sweep(
    *expressions: str,
    over: Mapping[str, Iterable[object] | str],
    target: object = None,
    parameters: Mapping[str, object] | None = None,
    advantage: bool = False,
    disadvantage: bool = False,
    critical: bool = False,
    dialect: str | None = None,
    max_seconds: float = limits.SECONDS,
    lang: str = "en",
) -> Distributions:
    """Return the exact odds of the `expressions` for each value of one or two parameters.

    `over` gives each of those names its values, as numbers or as a text such as `"1..12"` or `"4,6,8"`. `target` and
    `max_seconds` work as in `compare`. `parameters`, `advantage`, `disadvantage`, `critical`, `dialect` and `lang` work
    as in `roll`.

    >>> [each.max for each in dicewerk.sweep("(n)d6", over={"n": range(1, 4)}).results]
    [6, 12, 18]
    """
    options = _options(parameters, advantage, disadvantage, dialect, critical)
    return Distributions(
        tabulate(expressions, options, over=over, target=target, max_seconds=max_seconds, lang=lang), lang
    )
