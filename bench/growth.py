"""How time and memory grow at ten times the dice, the sides and the rolls."""

from bench.measure import duration, heading, measure, row

SETUP = "from dicewerk import odds, simulate"


def main():
    heading("Growth", "Work", "As it is", "10× the dice", "10× the sides", "10× the rolls")

    def cell(work):
        found = measure(SETUP, work)
        return f"{duration(found.seconds)}, {found.megabytes:.0f} MB"

    for texts in (
        ("100d20", "1000d20", "100d200"),
        ("20d20kh10", "200d20kh100", "20d200kh10"),
        ("10d6!", "100d6!", "10d60!"),
    ):
        row(f"odds of `{texts[0]}`", *(cell(f"odds({text!r}).at_least(100)") for text in texts), "")
    runs = (("10d6", 10**7), ("100d6", 10**7), ("10d60", 10**7), ("10d6", 10**8))
    row("10 million rolls of `10d6`", *(cell(f"simulate({text!r}, rolls={rolls}, cores=1)") for text, rolls in runs))
