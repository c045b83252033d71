"""The faces of a term and their chances, where neither depends on a roll."""

from fractions import Fraction
from typing import NamedTuple

from dicewerk.core import tree
from dicewerk.core.bounds import constant_of, faces_of
from dicewerk.core.faces import Faces, Match


class KnownFaces(NamedTuple):
    faces: Faces  # those that can come up
    chances: tuple[Fraction, ...]  # of one face of each run

    def chance_of(self, match: Match) -> Fraction:
        runs = zip(self.faces.runs, self.chances, strict=True)
        return sum((chance * match.how_many(Faces((run,))) for run, chance in runs), Fraction())


def known_faces(dice: tree.Dice) -> KnownFaces | None:
    """Return None unless all faces are whole numbers that are known, and so are their weights."""
    if not isinstance(dice.sides, tree.FaceList):
        faces = faces_of(dice)
        return KnownFaces(faces, (Fraction(1, faces.size),) * len(faces.runs)) if faces else None
    runs, weights = [], []
    for entry in dice.sides.entries:
        first, last = constant_of(entry.first), constant_of(entry.last or entry.first)
        weight = constant_of(entry.weight) if entry.weight else 1
        if not (isinstance(first, int) and isinstance(last, int)) or first > last or weight is None or weight < 0:
            return None
        if weight:
            runs.append(range(first, last + 1))
            weights.append(weight)
    total = sum(weight * (run.stop - run.start) for run, weight in zip(runs, weights, strict=True))
    return KnownFaces(Faces(tuple(runs)), tuple(Fraction(weight, total) for weight in weights)) if runs else None


def possible_faces(dice: tree.Dice) -> Faces | None:
    """Return the faces that can come up, however likely each is."""
    if not isinstance(dice.sides, tree.FaceList):
        return faces_of(dice)
    known = known_faces(dice)
    return known.faces if known else None
