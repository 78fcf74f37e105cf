"""Lives whole lives and counts their spirals, as a Markdown table.

    python benches/galaxies.py DISCS.py [--seeds N] [--level L] [--set NAME=VALUE]

DISCS.py is kept outside this repository; docs/model.md says what it measures.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# At level 6 this is step 2,200.
MID_LIFE = ("--until", "physical-nova", "--after", "1689")
OUTCOMES = ("mergers", "strings", "quasars", "ascendants", "top_share")


def output(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


def live(args: argparse.Namespace, seed: int) -> list[float]:
    """The spirals at mid-life and at the end, and then the life's outcomes."""
    with tempfile.TemporaryDirectory() as folder:
        save, table = Path(folder, "mid.nullwell"), Path(folder, "parcels.csv")
        sets = [word for assignment in args.set for word in ("--set", assignment)]
        spirals: list[float] = []
        for start in (["--seed", seed, "--level", args.level, *sets, *MID_LIFE, "--save", save], [save]):
            report = json.loads(output(args.nullwell, "run", *start, "--threads", 1, "--parcels-out", table, "--json"))
            galaxies = output(sys.executable, args.discs, table, 4 << args.level).splitlines()
            spirals.append(sum(json.loads(galaxy)["spiral"] for galaxy in galaxies))
    return spirals + [report[name] for name in OUTCOMES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("discs", type=Path)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--level", type=int, default=6)
    parser.add_argument("--set", action="append", default=[])
    parser.add_argument("--nullwell", type=Path, default=Path("target/release/nullwell"))
    args = parser.parse_args()
    with ThreadPoolExecutor(2) as pool:
        lives = list(pool.map(lambda seed: live(args, seed), range(1, args.seeds + 1)))
    print("| Seed | Spirals at mid-life | At the end |", " | ".join(OUTCOMES), "|\n" + "|---" * 8 + "|")
    means = [statistics.mean(column) for column in zip(*lives, strict=True)]
    for name, row in [*enumerate(lives, 1), ("Mean", means)]:
        print(f"| {name} |", " | ".join(f"{figure:.3g}" for figure in row), "|")


if __name__ == "__main__":
    main()
