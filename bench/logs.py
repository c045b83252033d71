"""Reading long logs of rolls."""

import random
import tempfile
from pathlib import Path

from bench.measure import duration, heading, measure, row, verdict

FORMS = {
    "One roll a line": lambda rolls: "\n".join(map(str, rolls)),
    "One line with commas": lambda rolls: ", ".join(map(str, rolls)),
    "Number, date and roll": lambda rolls: (
        "Nr;Datum;Wurf\n" + "".join(f"{n};24.12.2026;{r}\n" for n, r in enumerate(rolls, 1))
    ),
}


def main():
    heading("Testing a d20 from a text file", "File", "100,000 rolls", "1,000,000 rolls", "Ratio", "Memory")
    met = True
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rolls.txt")
        for name, form in FORMS.items():
            found = []
            for count in (100_000, 1_000_000):
                file.write_text(form(random.Random(1).choices(range(1, 21), k=count)))
                work = f"answer = check(Path({str(file)!r}), die='d20').results[0].rolls"
                found.append(measure("from pathlib import Path; from dicewerk import check", work))
                assert found[-1].answer == count
            ratio = found[1].seconds / found[0].seconds
            row(name, *(duration(each.seconds) for each in found), f"{ratio:.1f}", f"{found[1].megabytes:.0f} MB")
            met &= ratio <= 12 and found[1].megabytes < 500
    verdict("at most 12 times as long, and under 500 MB", met)
