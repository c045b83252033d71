"""`python -m fuzz [SECONDS] [PART ...]` fuzzes each part for that long. Inputs that fail land in fuzz/findings."""

import subprocess
import sys
from pathlib import Path

PARTS = ("notation", "dialects", "anydice", "logs", "page", "routes")

seconds = next((word for word in sys.argv[1:] if word.isdigit()), "120")
failed = []
for part in [word for word in sys.argv[1:] if not word.isdigit()] or PARTS:
    # Each in a process of its own, since atheris ends the one that it runs in.
    if subprocess.run([sys.executable, "-m", f"fuzz.{part}", seconds], cwd=Path(__file__).parents[1]).returncode:
        failed.append(part)
sys.exit(f"Findings in: {', '.join(failed)}" if failed else 0)
