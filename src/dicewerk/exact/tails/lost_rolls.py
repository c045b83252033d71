"""Where the results of the rolls lie that a table has lost."""

import math

from dicewerk import limits
from dicewerk.core import tree
from dicewerk.core.bounds import constant_of, faces_of, is_random_call
from dicewerk.core.intervals import Bounds, hull
from dicewerk.exact.tails.sharp_bounds import explodes, known_match
from dicewerk.exact.tails.survey import Survey

_MOST_TERMS = 20


def lost_bounds(survey: Survey) -> Bounds:
    """Return bounds on the lost results. They can tell to which side of a tie the lost chance belongs.

    A keep over many terms also loses rolls in which all are short. Its bounds do not rise with one term, so they hold.
    """
    terms = [node for node in survey.shapes if explodes(node)]
    if not 0 < len(terms) <= _MOST_TERMS or any(map(_loses_otherwise, survey.shapes)):
        return survey.bounds
    repeats = (node for node in survey.shapes if _repeats(node))
    repeated = {node for repeat in repeats for node in tree.walk(repeat)}
    parts = []
    for term in terms:
        least = None if term in repeated else _least_lost_total(term)
        if least is None:
            return survey.bounds
        parts.append(Survey(survey.root, {term: least}).bounds)
    return hull(parts)


def _repeats(node: tree.Node) -> bool:
    return isinstance(node, tree.Each) or (isinstance(node, tree.Call) and node.name == "repeat")


def _loses_otherwise(node: tree.Node) -> bool:
    """Tell whether rolls may be lost at this node although no chain of explosions was cut in them."""
    return isinstance(node, tree.RuleCall | tree.Given | tree.Choice | tree.ChoiceOver) or is_random_call(node)


def _least_lost_total(term: tree.Dice) -> int | None:
    """A term loses less than ERROR_BOUND, so it loses no roll that is short enough to be likelier than that."""
    faces, count, (explode, *others) = faces_of(term), constant_of(term.count), term.modifiers
    if others or not (faces and faces.lowest >= 1 and isinstance(count, int) and isinstance(explode, tree.Explode)):
        return None
    match = known_match(explode, faces)
    if not (match and (going := match.runs(faces)) and faces.size > 1):
        return None
    explosions = max(0, math.floor(math.log(1 / limits.ERROR_BOUND, faces.size)) - count)
    return count * faces.lowest + explosions * (min(run[0] for run in going) - (explode.kind == "!p"))
