"""Exact odds beside icepool: from the text to one chance, in a fresh process, without the imports."""

import math

from bench.measure import SETTINGS, fastest, geometric_mean, heading, lead, measure, row, verdict

OURS = "from dicewerk import odds"
ICEPOOL = "import icepool; from icepool import d, d6, d10, d12, d20, d100"


def depth(dice, sides):
    """How deep icepool must explode each die for an error of 1e-12 in all."""
    return math.ceil(math.log(dice / 1e-12, sides)) - 1


# The text, a total near the mean, and icepool's way.
CASES = [
    ("100d6", 350, "100 @ d6"),
    ("100d100", 5050, "100 @ d100"),
    ("20d20kh10", 153, "d20.highest(20, 10)"),
    ("100d20kh50", 772, "d20.highest(100, 50)"),
    ("50d100kh25", 1875, "d100.highest(50, 25)"),
    ("10d10!!kh5", 45, f"d10.explode(depth={depth(10, 10)}).highest(10, 5)"),
    ("30d6!", 126, f"30 @ d6.explode(depth={depth(30, 6)})"),
    ("(2d20)d20", 220, "(2 @ d20) @ d20"),
    ("200d10cs>=8", 60, "200 @ (d10 >= 8)"),
]
SLOW_FOR_ICEPOOL = ("100d100", "100d20kh50", "50d100kh25", "30d6!")  # seconds each


def question(text, target):
    return f"answer = odds({text!r}).at_least({target})"


def side_by_side(text, target, ways, peer_setup=ICEPOOL):
    """Print one row and give the ratio. Of icepool's `ways`, the fastest counts."""
    ours = measure(OURS, question(text, target))
    theirs = [measure(peer_setup, f"answer = ({way}).probability('>=', {target})") for way in ways]
    for other in theirs:
        assert ours.refusal or abs(ours.answer - other.answer) < 2e-12, (text, ours.answer, other.answer)
    best = fastest(theirs)
    row(f"`{text}`", ours.time, best.time, "" if ours.refusal else f"{lead(ours, best):.1f}×", ours.memory)
    return lead(ours, best)


def alone(text, target):
    found = measure(OURS, question(text, target))
    row(f"`{text}`", found.time, "not run", "", found.memory)
    return found


def main():
    heading("Exact odds", "Text", "dicewerk", "icepool", "Ratio", "Memory")
    ratios = []
    for text, target, way in CASES:
        if SETTINGS.slow_peers or text not in SLOW_FOR_ICEPOOL:
            ratios.append(side_by_side(text, target, [way]))
        else:
            alone(text, target)
    large = [alone(text, 3500) for text in ("1000d6", "100d1000")]
    mean, least = geometric_mean(ratios), min(ratios)
    if SETTINGS.slow_peers:
        verdict(f"75× in the geometric mean ({mean:.0f}×), none under 5× ({least:.1f}×)", mean >= 75 and least >= 5)
    else:
        verdict(f"none of these {len(ratios)} under 5× ({least:.1f}×)", least >= 5)
    verdict("1000d6 and 100d1000 under 500 MB", all(not each.refusal and each.megabytes < 500 for each in large))
