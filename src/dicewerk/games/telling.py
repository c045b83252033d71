"""A roll as its players would tell it: the verdict, whose dice are whose, and what each die did."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from dicewerk.core.choices import Hand
from dicewerk.games.book import Role, Tone
from dicewerk.games.fit import Fit, Said
from dicewerk.games.formulas import Scope, filled, scope_of, value_of
from dicewerk.language.catalog import say
from dicewerk.rolling.dice import Die
from dicewerk.rolling.parts import Part, parts_of
from dicewerk.rolling.roller import Roll
from dicewerk.rolling.story import Chosen, Named, Round
from dicewerk.values import Record, Value

_MOST_MARKED = 500  # dice of one group, since a mark may look at all of them
_BETWEEN = " · "


class Verdict(NamedTuple):
    text: str
    tone: Tone
    detail_text: str


class Group(NamedTuple):
    title_text: str
    dice: list[int]  # places in the roll's dice
    note_text: str
    colour: str | None


class Mark(NamedTuple):
    counts: bool
    tone: Tone | None = None
    note: str = ""
    face: str | None = None  # where the real die shows something else than its value, as a tens die does


class Telling:
    def __init__(self, fit: Fit, roll: Roll, labels: Mapping[str, int], lang: str) -> None:
        self._fit, self._roll, self._lang = fit, roll, lang
        self._scope = {named.name: named for named in roll.names} | dict(fit.result_scope(roll.total))
        left_behind = set() if fit.edited else _left_behind(roll)
        self.marks = [Mark(die.kept and place not in left_behind) for place, die in enumerate(roll.dice)]
        self._places = {die: place for place, die in enumerate(roll.dice)}
        self.groups: list[Group] = []
        self._add_groups(labels)
        self.is_edited = fit.edited
        said = fit.words_for(roll.total, lang)
        self.shows_value = bool(said and said.has_value and not isinstance(roll.total, Record))
        self.verdict = self._verdict(said) if said else None

    def mark_of(self, die: Die) -> Mark:
        return self.marks[self._places[die]]

    def _verdict(self, said: Said) -> Verdict:
        fit = self._fit
        details = [detail for detail in fit.entry.details if fit.has(detail.needs)]
        told = list(fit.said(details, self._scope, self._lang))
        tones = [each.tone for each in (*told, said) if each.tone]
        return Verdict(said.text, tones[0] if tones else "neutral", _BETWEEN.join(each.text for each in told))

    def _add_groups(self, labels: Mapping[str, int]) -> None:
        fit, roll = self._fit, self._roll
        throws: dict[int, Part] = {}
        for part in parts_of(fit.root, roll, labels):
            if part.node in fit.roles:
                for place in range(part.start, part.stop):
                    throws.setdefault(place, part)
        steps = sorted(roll.steps, key=lambda step: step.place) if fit.entry.by_round else []
        rounds = [(step.start, step.event) for step in steps if isinstance(step.event, Round)]
        starts = [start for start, _ in rounds]
        by_round: dict[int, dict[tuple[int, int], list[int]]] = defaultdict(lambda: defaultdict(list))
        for place, part in sorted(throws.items()):
            role = fit.roles[part.node]
            by_round[bisect_right(starts, place)][fit.entry.roles.index(role), part.start * role.apart].append(place)
        for number, found in by_round.items():
            groups = [(fit.entry.roles[index], places) for (index, _), places in sorted(found.items())]
            scope = self._scope | {named.name: named for named in (rounds[number - 1][1].arguments if number else ())}
            scope |= {role.name: self._pool(places) for role, places in groups if role.name}
            for role, places in groups:
                own = scope_of({"round": number, "throw": len(self.groups) + 1}) | {"these": self._pool(places)}
                is_changed = any(throws[place].node in fit.changed_terms for place in places)
                self._add_group(role, places, scope | own, is_unchanged=fit.has(role.needs) and not is_changed)
        if others := [place for place in range(len(roll.dice)) if place not in throws]:
            self.groups.append(Group(say("games.other_dice", self._lang), others, "", None))

    def _pool(self, places: list[int]) -> Named:
        values = [self._roll.dice[place].value for place in places if self._roll.dice[place].kept]
        return Named("", None if str in map(type, values) else sum(values), values)

    def _add_group(self, role: Role, places: list[int], scope: dict[str, Named], *, is_unchanged: bool) -> None:
        fit, lang = self._fit, self._lang
        title = filled(role.title[lang], scope, lang, {}) or say("games.other_dice", lang)
        notes = [said.text for said in fit.said(role.notes, scope, lang)] if is_unchanged else []
        self.groups.append(Group(title, places, _BETWEEN.join(notes), role.colour))
        if not is_unchanged or len(places) > _MOST_MARKED:
            return
        values = {place: self._roll.dice[place].value for place in places}
        ranks = {place: rank for rank, place in enumerate(sorted(places, key=values.__getitem__, reverse=True), 1)}
        twins: Counter[Value] = Counter()
        for turn, (place, value) in enumerate(values.items(), 1):
            own = {"die": value, "rank": ranks[place], "twins": twins[value], "turn": turn}
            twins[value] += 1
            self.marks[place] = self._mark(role, scope | scope_of(own), counts=self.marks[place].counts)

    def _mark(self, role: Role, scope: Scope, *, counts: bool) -> Mark:
        face = role.face and filled(role.face, scope, self._lang, {})
        if not counts or (role.counts and value_of(role.counts, scope) == 0):
            return Mark(counts=False, face=face)
        said = next(self._fit.said(role.marks, scope, self._lang), None)
        return Mark(True, said.tone, said.text, face) if said else Mark(counts=True, face=face)


def _left_behind(roll: Roll) -> set[int]:
    """Return the places of the dice that a choice among the subsets of a hand did not keep."""
    gone: set[int] = set()
    for step in sorted(roll.steps, key=lambda step: step.place):
        if isinstance(step.event, Chosen) and isinstance(step.event.option, Hand):
            wanted = Counter(step.event.option.dice)
            for place in range(step.start):
                if place not in gone:
                    wanted[roll.dice[place].value] -= 1
                    if wanted[roll.dice[place].value] < 0:
                        gone.add(place)
    return gone
