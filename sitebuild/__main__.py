"""The command `python -m sitebuild`."""

import argparse
import sys
from pathlib import Path

from sitebuild.build import CHECKOUT, RANDOM_ORG, build
from sitebuild.tools import BuildError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m sitebuild", description="Build the page as static files.")
    parser.add_argument("--out", type=Path, default=CHECKOUT / "dist/site", help="the folder (default: dist/site)")
    parser.add_argument("--random-org", default=RANDOM_ORG, metavar="URL", help="a stand-in for RANDOM.ORG")
    options = parser.parse_args()
    try:
        build(options.out, options.random_org)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    print(f"The site is in {options.out}")


if __name__ == "__main__":
    main()
