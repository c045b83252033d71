"""Which sources a walk need not tell apart: from 6 down, a d20 that has shown nothing higher is a d6."""

from collections import Counter
from collections.abc import Sequence

from dicewerk.exact.pools.unrolled import Pool, Source, Union, parts_of
from dicewerk.values import Value


def merges(sources: Sequence[Source], pools: Sequence[Pool], faces: Sequence[Value]) -> list[tuple[Value, int, int]]:
    """Return a face, the place of a source, and that of an earlier one which stands in for it from that face down.

    That takes equal weights on all those faces, and that both are only read as parts of the same unions.
    """
    unions: dict[Pool, Counter[int]] = {source: Counter() for source in sources}
    apart, waiting = set(pools), list(pools)
    while waiting:
        pool = waiting.pop()
        for part in parts_of(pool):
            if not isinstance(pool, Union):
                apart.add(part)
            elif part in unions:
                unions[part][id(pool)] += 1
            waiting.append(part)
    groups: dict[object, list[int]] = {}
    for place, source in enumerate(sources):
        if not source.is_drawn and source not in apart:
            groups.setdefault(frozenset(unions[source].items()), []).append(place)
    alike = [group for group in groups.values() if len(group) > 1]
    found: dict[int, tuple[Value, int, int]] = {}
    for face in reversed(faces):
        parted: dict[tuple[int, int], list[int]] = {}
        for group in alike:
            for place in group:
                parted.setdefault((group[0], sources[place].die.weights.get(face, 0)), []).append(place)
        alike = [group for group in parted.values() if len(group) > 1]
        found |= {place: (face, place, first) for first, *others in alike for place in others}
    return sorted(found.values(), key=lambda merge: -merge[1])
