"""Presets as games: the words for results, the groups of dice and their marks."""

import json

import pytest

import dicewerk
from dicewerk.games.book import entry_of
from dicewerk.games.fit import fit_of
from dicewerk.games.formulas import formula
from dicewerk.operations.roll import roll
from dicewerk.randomness.sources import open_stream
from dicewerk.report import roll as report
from dicewerk.report.layout import PLAIN
from dicewerk.syntax.expression import prepare
from dicewerk.syntax.presets import all_presets
from dicewerk.syntax.text_options import TextOptions

PRESETS = all_presets()
SMALL = {"risk-battle": {"attackers": 4, "defenders": 3}, "pig": {"goal": 12}, "kniffel-best": {"box": 4, "rolls": 2}}


def rolled(text, times=1, game=None, **parameters):
    return roll(text, TextOptions(parameters, game=game), times, lambda: open_stream("games", None, "sfc32"))


def told(text, times=1, game=None, **parameters):
    return report.as_json(rolled(text, times, game, **parameters), "de")


def groups_of(one):
    return {group["title_text"]: [one["dice"][place] for place in group["dice"]] for group in one["groups"]}


def column(dice, key="value"):
    return [die[key] for die in dice]


def edited(name, old, new, times=60):
    preset = PRESETS[name]
    assert old in preset.expression
    text = preset.expression.replace(old, new)
    return told(text, times, name, **{key: about.default for key, about in preset.parameters.items()})


@pytest.mark.parametrize("name", PRESETS)
def test_every_result_has_words_and_every_die_one_group(name):
    parameters = SMALL.get(name, {})
    rolls = rolled(f"@{name}", 8, **parameters)
    entry = entry_of(name)
    assert entry.parameters.keys() == PRESETS[name].parameters.keys()
    fit = fit_of(name, rolls.expression.tree, None, quotes_preset=True)
    assert set(map(id, fit.roles.values())) == set(map(id, entry.roles))
    for lang in ("en", "de"):
        answer = dicewerk.odds(f"@{name}", parameters=parameters, lang=lang).to_dict()
        assert all(outcome["name_text"] for outcome in answer["outcomes"])
        assert answer["fields_text"] == {field: words[lang] for field, words in entry.fields.items()}
        answer = report.as_json(rolls, lang)
        assert answer["game"] == {"name": name, "title_text": PRESETS[name].title[lang], "edited": False}
        text = report.as_text(rolls, lang, PLAIN)
        for one in answer["rolls"]:
            assert one["verdict"]["text"] in text
            assert sorted(place for group in one["groups"] for place in group["dice"]) == list(range(len(one["dice"])))
        assert not any(sign in text for sign in ("{", "==", ">=", "Other dice", "Weitere Würfel"))


@pytest.mark.parametrize("name", PRESETS)
def test_the_data_uses_only_names_and_parts_that_the_rule_has(name):
    """A formula with a slip would hold for no roll, and so go unnoticed."""
    entry, rolls = entry_of(name), rolled(f"@{name}", **SMALL.get(name, {}))
    known = {"result", "these", "die", "rank", "turn", "twins", "round", *entry.parameters, *entry.fields}
    known |= {named.name for named in rolls.rolls[0].names} | {role.name for role in entry.roles}
    phrases = [*entry.results, *entry.details, *(each for role in entry.roles for each in (*role.marks, *role.notes))]
    for condition in filter(None, [*(each.when for each in phrases), *(role.counts for role in entry.roles)]):
        assert formula(condition).slots.keys() <= known
    assert all(bool(each.words["en"]) == bool(each.words["de"]) for each in phrases)
    values = {key: about.default for key, about in PRESETS[name].parameters.items()}
    fit = fit_of(
        name,
        prepare(f"let unused = 0; {PRESETS[name].expression}", TextOptions(values)).tree,
        None,
        quotes_preset=False,
    )
    assert fit.edited
    assert all(fit.has(each.needs or ()) for each in (*phrases, *entry.roles))


def test_each_dsa_die_stands_against_its_attribute():
    seen = set()
    for one in told("@dsa5", 400, skill=9)["rolls"]:
        faces = column(one["dice"])
        costs = [max(0, face - attribute) for face, attribute in zip(faces, (14, 13, 12), strict=True)]
        for group, die, cost, attribute in zip(one["groups"], one["dice"], costs, (14, 13, 12), strict=True):
            assert group["note_text"] == f"gegen {attribute}" + f" · kostet {cost} FP" * (cost > 0)
            assert die["tone"] == ("bad" if cost else "good")
        left = 9 - sum(costs)
        expected = f"Qualitätsstufe {max(1, (left + 2) // 3)}" if left >= 0 or faces.count(1) > 1 else "Misslungen"
        assert one["verdict"]["text"] == ("Patzer" if faces.count(20) > 1 else expected)
        seen.add(one["verdict"]["tone"])
    assert {"awful", "bad", "good"} <= seen


@pytest.mark.parametrize(("attackers", "defenders"), [(3, 2), (1, 2), (2, 1)])
def test_risk_pairs_the_highest_dice(attackers, defenders):
    for one in told("@risk", 40, attackers=attackers, defenders=defenders)["rolls"]:
        sides = [sorted(groups_of(one)[side], key=lambda die: -die["value"]) for side in ("Angreifer", "Verteidiger")]
        assert list(map(len, sides)) == [attackers, defenders]
        pairs = list(zip(*sides, strict=False))
        won = [first["value"] > second["value"] for first, second in pairs]
        assert [column(pair, "tone") for pair in pairs] == [["good", "bad"] if w else ["bad", "good"] for w in won]
        assert sum(column(one["dice"], "counts")) == 2 * len(pairs)
        loser = "Verteidiger" if all(won) else "Angreifer"
        assert one["verdict"]["text"] == (f"{loser} verliert {len(won)}" if len(set(won)) == 1 else "Beide verlieren 1")


def test_hunger_dice_and_hits():
    for one in told("@vampire", 80, hunger=3, dice=7)["rolls"]:
        assert groups_of(one)["Hungerwürfel"] == one["dice"][:3]
        assert [die["tone"] == "good" for die in one["dice"]] == [face >= 6 for face in column(one["dice"])]
        assert ("bad" in column(one["dice"], "tone")) == (one["total"] == "bestial failure")
        successes = sum(face >= 6 for face in column(one["dice"])) + column(one["dice"]).count(10) // 2 * 2
        assert one["verdict"]["detail_text"].startswith(f"{successes} Erfolg")
    for one in told("@shadowrun-test", 40)["rolls"]:
        assert column(one["dice"], "tone").count("good") == one["total"]["hits"]


@pytest.mark.parametrize("bonus", [-2, 0, 2])
def test_one_tens_die_counts(bonus):
    for one in told("@cthulhu", 80, bonus=bonus)["rolls"]:
        tens, (units,) = groups_of(one)["Zehner"], groups_of(one)["Einer"]
        totals = [int(die["text"]) + units["value"] or 100 for die in tens]
        best = min(totals) if bonus >= 0 else max(totals)
        assert column(tens, "counts") == [place == totals.index(best) for place in range(1 + abs(bonus))]
        assert one["verdict"]["detail_text"] == f"{best} gegen 50"


@pytest.mark.parametrize(
    ("text", "parameters"),
    [("@splittermond", {}), ("@dnd-ability", {}), ("@kniffel-best", {"box": 13}), ("@pig", {"goal": 12})],
)
def test_the_dice_that_count_add_up_to_the_result(text, parameters):
    for one in told(text, 40, **parameters)["rolls"]:
        assert sum(die["value"] for die in one["dice"] if die["counts"]) == (one["total"] or 1)


def test_the_higher_of_trait_and_wild_die_counts():
    for one in told("@savage-worlds", 60)["rolls"]:
        assert {die["value"] for die in one["dice"] if die["counts"]} == {max(column(one["dice"]))}


def test_a_changed_rule_keeps_what_still_holds():
    answer = edited("dsa5", "max(0, b - second)", "max(0, b - second - 2)")
    assert answer["game"]["edited"]
    for one in answer["rolls"]:
        assert one["verdict"]
        assert [bool(group["note_text"]) for group in one["groups"]] == [True, False, True]
    for one in edited("dsa5", "else 0", "else 9")["rolls"]:
        assert (one["verdict"] is None) == (one["total"] == 9)
    for one in edited("shadowrun", ">= 5", ">= 4")["rolls"]:
        assert set(column(one["dice"], "tone")) == {None}
        assert one["verdict"]
    for one in edited("vampire", "< difficulty", "+ d2 < difficulty")["rolls"]:
        assert list(groups_of(one)) == ["Normale Würfel", "Hungerwürfel", "Weitere Würfel"]
        assert one["verdict"]["text"].lower() == one["value_text"].lower() != one["total"]
        assert one["verdict"]["detail_text"] == ""


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("dsa5", "max(1, min(6, ceil(left/3)))", "left"),
        ("risk", "(attackers)d6, (defenders)d6", "(defenders)d6, (attackers)d6"),
        ("shadowrun-test", "(hits: hits", "(hits: 6 - hits"),
    ],
)
def test_numbers_with_another_meaning_have_no_words(name, old, new):
    assert not any(one["verdict"] for one in edited(name, old, new)["rolls"])


def test_what_is_a_game_and_what_is_not():
    for text, game in (
        ("@dsa5 + 1", "dsa5"),
        ("2d6", "dsa5"),
        ("2", "dsa5"),
        ('d{"a"}', "dsa5"),
        ("@risk(attackers = 1) + 1", None),
    ):
        answer = told(text, game=game)
        assert (answer["game"], answer["rolls"][0]["verdict"], answer["rolls"][0]["groups"]) == (None, None, [])
    with pytest.raises(dicewerk.DiceError, match='no preset "none"'):
        told("2d6", game="none")
    assert told("@dsa5(skill = 3)", 9)["rolls"][8]["verdict"] == told("@dsa5", 9, skill=3)["rolls"][8]["verdict"]
    (one,) = dicewerk.roll("@dnd-attack", advantage=True, seed="a").rolls
    assert sorted(die.counts for die in one.dice[:2]) == [False, True]


def test_odds_and_series_show_the_words_beside_the_values():
    odds = dicewerk.odds("@dsa5", target="patzer", lang="de")
    assert odds.to_dict()["target"]["exactly"] == "29/4000"  # 3 * 19 + 1 of 8,000 rolls have two or three 20s
    series = dicewerk.simulate("@dsa5", rolls=2000, seed="a", lang="de")
    for result in (odds, series):
        assert "-1 (Patzer)" in str(result)
        assert "-1 (Patzer)" in json.dumps(result.chart())
    assert dicewerk.odds("@risk", target="Attacker loses 2").to_dict()["target"]["value"] == 0
    assert "Qualitätsstufe" in str(dicewerk.odds("@dsa5-check", lang="de")).split("Alle Felder")[1]
