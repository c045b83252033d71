"""Which ways to play a circle come to an end."""

from collections.abc import Mapping, Sequence

from dicewerk.exact.rules.graph import leading_to, parts_of
from dicewerk.exact.rules.states import State

Way = dict[State, int]  # the option that is taken in each choice


class Ways:
    """The states of one circle that can surely end, and the options that keep it so."""

    def __init__(self, following: Mapping[State, Sequence[State]], ending: set[State], endless: set[State]) -> None:
        """`ending` are the states that may give a result at once. `endless` are known never to end."""
        self._following = following
        self._ending = ending
        self.states = [state for state in following if state not in endless]
        while True:
            alive = set(self.states)
            usable = {
                state: [
                    target in alive or not (target in following or target in endless) for target in following[state]
                ]
                for state in self.states
            }
            # A player needs one option that ends, but chance may take any.
            graph = {
                state: [target for target, is_usable in zip(following[state], flags, strict=True) if is_usable]
                for state, flags in usable.items()
                if state.over is not None or all(flags)
            }
            good = self._that_may_end(graph)
            if len(good) == len(alive):
                break
            self.states = [state for state in self.states if state in good]
        self.options = {
            state: [place for place, is_usable in enumerate(usable[state]) if is_usable]
            for state in self.states
            if state.over is not None
        }

    def mended(self, way: Way, allowed: Mapping[State, Sequence[int]]) -> Way | None:
        """Return a way that ends, or None. It differs from this one in few choices, and by `allowed` options."""
        way, following = dict(way), self._following
        while True:
            graph = {
                state: [following[state][way[state]]] if state in way else following[state] for state in self.states
            }
            good = self._that_may_end(graph)
            stuck = {state: targets for state, targets in graph.items() if state not in good}
            if not stuck:
                return way
            changes: Way = {}
            for state in stuck.keys() & allowed.keys():
                leaving = [place for place in allowed[state] if following[state][place] not in stuck]
                changes |= {state: leaving[0]} if leaving else {}
            if not changes:
                return None
            # A choice that only leads into a trap may stay as it is once the trap is opened.
            trapped: set[State] = set()
            for part in map(set, parts_of(stuck)):
                trapped |= part if all(part.issuperset(stuck[state]) for state in part) else set()
            way |= {state: place for state, place in changes.items() if state in trapped} or changes

    def _that_may_end(self, graph: Mapping[State, Sequence[State]]) -> set[State]:
        exits = [
            state
            for state, targets in graph.items()
            if state in self._ending or any(target not in self._following for target in targets)
        ]
        return leading_to(exits, graph)
