"""The games of cases/games.json in icepool. Each function returns the figure that is asked."""

from functools import cache

import icepool
from icepool import Die, MultisetEvaluator, Vector, d


def ruin_200():
    def spin(purse):
        return Die({purse + 1: 18, purse - 1: 19}) if 0 < purse < 200 else purse

    return Die([100]).map(spin, repeat="inf").probability(200)


class FarkleThrow(MultisetEvaluator):
    """The points of a throw, and how many dice scored."""

    def next_state(self, state, order, face, count):
        points, scored = state or (0, 0)
        triple = count >= 3
        singles = (count - 3 * triple) * (face in (1, 5))
        points += triple * (1000 if face == 1 else 100 * face) + singles * (100 if face == 1 else 50)
        return points, scored + 3 * triple + singles


def farkle_turn():
    throws = {dice: FarkleThrow().evaluate(d(6).pool(dice)) for dice in range(1, 7)}

    def throw(dice, banked):
        def after(points, scored):
            if not points:
                return 0, 0
            return (dice - scored or 6) * (banked + points < 500), banked + points

        return throws[dice].map(after) if dice else (0, banked)

    return Die([(6, 0)]).map(throw, repeat="inf").marginals[1].mean()


def snake_draft():
    first_player = [1, 0, 0, 0, 0, 0, 0, 1] * 3  # the same from either end
    return d(6).highest(4, 3).pool(24)[first_player].sum().mean()


def genesys_8():
    def die(*faces):
        return Die([Vector((f.count("s") - f.count("f"), f.count("a") - f.count("t"))) for f in faces])

    green = die("", "s", "s", "ss", "a", "a", "sa", "aa")
    yellow = die("", "s", "s", "s", "ss", "ss", "a", "sa", "sa", "sa", "aa", "aa")
    purple = die("", "f", "ff", "t", "t", "t", "tt", "ft")
    return (8 @ green + 8 @ yellow + 8 @ purple).map(lambda net: net[0] > 0 and net[1] >= 3, star=False).mean()


def duel():
    def wounds(margin, to_first, to_second):
        return 0 if margin > 0 else to_first, 0 if margin < 0 else to_second

    def exchange(fighters, lost):
        if 0 in fighters:
            return fighters
        first, second = fighters[0] - lost[0], fighters[1] - lost[1]
        return (1, 0) if second <= 0 else (0, 1) if first <= 0 else (first, second)

    losses = icepool.map(wounds, (2 @ d(6) + 1 - 2 @ d(6)).sign(), d(6), d(6)).simplify()
    return icepool.map(exchange, Die([(20, 20)]), losses, star=False, repeat=39).probability((1, 0))


def ttk_200():
    damage = Die([0, d(8) + 4, 2 @ d(8) + 4], times=[7, 12, 1]).simplify()
    return icepool.mean_time_to_absorb(lambda left, dealt: left - min(left, dealt), Die([200]), damage)


class SetOrStraight(MultisetEvaluator):
    def next_state(self, state, order, face, count):
        score, length, straight = state or (0, 0, 0)
        if not count:
            return score, 0, 0
        straight += face
        return max(score, face * count, straight * (length >= 2)), min(2, length + 1), straight

    def final_outcome(self, state, *_):
        return state[0]


def ctech_20():
    return SetOrStraight().evaluate(d(10).pool(20)).mean()


class Victories(MultisetEvaluator):
    """From the highest face down, the dice of the side that is ahead count until the other side has one."""

    def initial_state(self, order, *_):
        if order > 0:
            raise icepool.UnsupportedOrder
        return "tied", 0

    def next_state(self, state, order, face, ours, theirs):
        stage, dice = state
        if stage == "over":
            return state
        if stage == "tied":
            return "tied" if ours == theirs else 1 if ours > theirs else -1, dice + max(ours, theirs)
        ahead, behind = (ours, theirs)[::stage]
        return ("over", stage * dice) if behind else (stage, dice + ahead)

    def final_outcome(self, state, *_):
        stage, dice = state
        return dice * {"tied": 0, "over": 1}.get(stage, stage)


def donjon_12():
    return Victories().evaluate(d(10).pool(12), d(10).pool(12)).probability(1)


def risk_60():
    @cache
    def defenders_lost(attacking, defending):
        pairs = min(attacking, defending)
        return d(6).pool(attacking).highest(pairs).sort_pair(">", d(6).pool(defending).highest(pairs)).size()

    def assault(attackers, defenders):
        pairs = min(attackers, defenders, 2)
        if not pairs:
            return min(attackers, 1), min(defenders, 1)
        lost = defenders_lost(min(attackers, 3), min(defenders, 2))
        return Die({(attackers - pairs + dead, defenders - dead): weight for dead, weight in lost.items()})

    return Die([(60, 60)]).map(assault, repeat=119).marginals[1].probability(0)
