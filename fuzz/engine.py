"""Running atheris with a corpus that grows from some seeds."""

import sys
from pathlib import Path

import atheris


def fuzz(name, attempt, seeds, words):
    corpus, findings = Path(__file__).parent / "corpus" / name, Path(__file__).parent / "findings"
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    dictionary = corpus.with_suffix(".dict")
    dictionary.write_text("".join('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"\n' for word in words))
    options = (
        f"-max_total_time={sys.argv[1]} -timeout=60 -rss_limit_mb=3000 -max_len=400 -verbosity=0 -print_final_stats=1"
    )
    paths = [f"-dict={dictionary}", f"-artifact_prefix={findings}/{name}-", str(corpus)]
    atheris.Setup([sys.argv[0], *options.split(), *paths], attempt)
    atheris.Fuzz()
