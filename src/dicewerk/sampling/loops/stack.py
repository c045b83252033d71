"""The names that lanes have put away until their calls end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from dicewerk.sampling.lanes import Array
from dicewerk.sampling.results import Result, bytes_per_lane, merged

Names = dict[int, Result]


def joined_names(parts: Sequence[tuple[int, Mapping[int, Result]]]) -> Names:
    """Return the names of several sets of lanes, one set after the other. Each comes with its number of lanes."""
    places, lanes = [], 0
    for size, _ in parts:
        places.append(slice(lanes, lanes := lanes + size))
    return {
        slot: merged([(own, names[slot]) for own, (_, names) in zip(places, parts, strict=True)], lanes)
        for slot in parts[0][1]
    }


@dataclass
class _Shelf:
    tickets: Array  # rising
    names: Names
    is_wanted: Array
    wanted: int

    def __post_init__(self) -> None:
        self.bytes_held = len(self.tickets) * (9 + sum(map(bytes_per_lane, self.names.values())))


class Stack:
    """The names that wait at one call. Each lane gets a ticket for its own.

    Lanes come back in any order and from any depth. Shelves of like size are joined, so that there are only a few to
    look through, and what has been fetched is dropped on the way.
    """

    def __init__(self) -> None:
        self.bytes_held = 0
        self._shelves: list[_Shelf] = []
        self._issued = 0

    def put(self, names: Names, lanes: int) -> Array:
        """Keep the names, and return the lanes' tickets."""
        tickets = np.arange(self._issued, self._issued + lanes, dtype=np.int64)
        self._issued += lanes
        shelves = self._shelves
        shelves.append(_Shelf(tickets, names, np.ones(lanes, bool), lanes))
        self.bytes_held += shelves[-1].bytes_held
        if len(shelves) > (8 if lanes > 100 else 64):
            first, wanted = len(shelves) - 1, lanes
            while first and shelves[first - 1].wanted <= 2 * wanted:
                first -= 1
                wanted += shelves[first].wanted
            if first < len(shelves) - 1:
                shelves[first:] = [_joined(shelves[first:])]
                self.bytes_held = sum(shelf.bytes_held for shelf in shelves)
        return tickets

    def fetch(self, tickets: Array) -> Names:
        """Return the names for these tickets, and forget them."""
        parts: list[tuple[Array, Names]] = []
        waiting = np.arange(len(tickets))
        for position in reversed(range(len(self._shelves))):
            shelf = self._shelves[position]
            is_here = tickets >= shelf.tickets[0]
            places = shelf.tickets.searchsorted(tickets[is_here])
            if not len(places):
                continue
            parts.append((waiting[is_here], {slot: held.take(places) for slot, held in shelf.names.items()}))
            shelf.is_wanted[places] = False
            shelf.wanted -= len(places)
            if not shelf.wanted:
                self.bytes_held -= self._shelves.pop(position).bytes_held
            if len(places) == len(tickets):
                break
            waiting, tickets = waiting[~is_here], tickets[~is_here]
        if len(parts) == 1:
            return parts[0][1]
        lanes = sum(len(own) for own, _ in parts)
        return {slot: merged([(own, names[slot]) for own, names in parts], lanes) for slot in parts[0][1]}


def _joined(shelves: Sequence[_Shelf]) -> _Shelf:
    tickets, parts = [], []
    for shelf in shelves:
        places = shelf.is_wanted.nonzero()[0]
        tickets.append(shelf.tickets[places])
        parts.append((shelf.wanted, {slot: held.take(places) for slot, held in shelf.names.items()}))
    wanted = sum(size for size, _ in parts)
    return _Shelf(np.concatenate(tickets), joined_names(parts), np.ones(wanted, bool), wanted)
