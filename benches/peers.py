"""Times Nullwell beside its peers, each at its better of one and two threads, and prints a table.

    python benches/peers.py PEERS/peers.py PEERS/life.py [--only strings|pairs|gravity|life|step]

The peer scripts are kept outside this repository; docs/performance.md says what they run.
"""

import argparse
import csv
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

THREADS = ("1", "2")
# The gas of the peer's simple life.
COARSE = ("--set", "matter.parcels=30000", "--set", "matter.resolution=2")
Result = dict[str, Any]


def output(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


def seconds(*command: object) -> float:
    start = time.perf_counter()
    output(*command)
    return time.perf_counter() - start


def report(job: str, ours: float, peer: Result, note: str = "") -> None:
    theirs = peer["median_ms"]
    print(f"| {job} | {ours:.3g} | {peer['peer']} | {theirs:.3g} | {theirs / ours:.1f}× | {note} |", flush=True)


@dataclass
class Bench:
    nullwell: Path
    peers: Path
    sketch: Path
    folder: Path

    def make(self, kind: str, size: int, rows: int = 256) -> Path:
        path = self.folder / f"{kind}-{size}-{rows}.{'csv' if kind in ('uniform', 'clustered') else 'png'}"
        if not path.exists():
            output(sys.executable, self.peers, "make", kind, path, "--seed", 5, "--size", size, "--rows", rows)
        return path

    def fastest(self, names: list[str], *job: object) -> Result:
        runs = (
            output(sys.executable, self.peers, *job, "--only", only, "--threads", n, "--seconds", 0.3)
            for only in names
            for n in THREADS
        )
        results: list[Result] = [json.loads(line) for run in runs for line in run.splitlines()]
        return min(results, key=lambda result: result["median_ms"])

    def probe(self, *job: object) -> float:
        return float(
            min(
                json.loads(output(self.nullwell, "probe", *job, "--time", "--threads", n))["median_ms"] for n in THREADS
            )
        )

    def table(self, *job: object) -> list[list[str]]:
        return list(csv.reader(output(self.nullwell, "probe", *job).splitlines()))[1:]

    def strings(self) -> None:
        for kind in ("web", "noise", "blobs"):
            for rows in (256, 1024, 4096):
                grid = self.make(kind, rows)
                report(
                    f"strings, {kind}, {rows} rows",
                    self.probe("strings", grid),
                    self.fastest(["opencv", "cc3d"], "label", grid),
                )

    def pairs(self) -> None:
        for kind in ("uniform", "clustered"):
            for count, rows in ((10_000, 4096), (100_000, 12_288), (1_000_000, 40_960)):
                bodies = self.make(kind, count, rows)
                job = ("pairs", bodies, "--rows", rows, "--set", "gravity.g=0.1", "--set", "gravity.light_speed=5")
                # One giant makes the hash quadratic, so it is timed only where it has a chance.
                names = ["ckdtree"] + (["numba"] if kind == "uniform" or count == 10_000 else [])
                peer = self.fastest(names, "pairs", bodies, "--rows", rows, "--G", 0.1, "--c", 5)
                same = sum(int(a) * int(b) % 1_000_003 for a, b in self.table(*job)) == peer["checksum"]
                report(f"pairs, {kind}, {count:,}", self.probe(*job), peer, "the same pairs" if same else "OTHER PAIRS")

    def gravity(self) -> None:
        for count, rows in ((30_000, 256), (100_000, 1024), (1_000_000, 1024)):
            bodies, exact = self.make("clustered", count, rows), self.folder / "exact.csv"
            field = (bodies, "--rows", rows, "--eps", 2, "--sample", 300)
            output(sys.executable, self.peers, "exact", *field, exact)
            wanted = [[float(cell) for cell in line.split(",")] for line in exact.read_text().splitlines()[1:]]
            for accuracy, only in ((1, "pm h=eps/1"), (3, "finufft k*eps=9")):
                job = (
                    "forces",
                    bodies,
                    "--rows",
                    rows,
                    "--set",
                    "gravity.g=1",
                    "--set",
                    f"gravity.accuracy={accuracy}",
                )
                pulls = self.table(*job)
                errors = [math.dist(map(float, pulls[int(body)]), pull) / math.hypot(*pull) for body, *pull in wanted]
                peer, ours = (
                    self.fastest([only], "gravity", *field),
                    statistics.quantiles(errors, n=100, method="inclusive"),
                )
                note = f"median {ours[49]:.2%} ({peer['err_median']:.2%}), 99th {ours[98]:.2%} ({peer['err_p99']:.2%})"
                report(f"gravity, accuracy {accuracy}, {count:,}", self.probe(*job), peer, note)

    def life(self) -> None:
        for seed in (11, 12, 13):
            ours = min(seconds(self.nullwell, "run", "--seed", seed, *COARSE, "--threads", n) for n in THREADS)
            report(
                f"a life, seed {seed}",
                1e3 * ours,
                {"peer": "numpy", "median_ms": 1e3 * seconds(sys.executable, self.sketch, seed)},
            )

    def step(self) -> None:
        peer = self.fastest(
            ["pm h=eps/1"], "gravity", self.make("clustered", 1_000_000, 1024), "--rows", 1024, "--sample", 10
        )
        for age in (100, 2600):
            save = self.folder / "million.nullwell"
            output(
                self.nullwell,
                "run",
                "million",
                "--seed",
                11,
                "--until",
                "physical-nova",
                "--after",
                age,
                "--save",
                save,
            )
            short, long = (
                min(seconds(self.nullwell, "run", save, "--steps", steps) for _ in range(2)) for steps in (10, 310)
            )
            report(f"a step of a million parcels, {age:,} steps after the nova", 1e3 * (long - short) / 300, peer)


def main() -> None:
    jobs = ("strings", "pairs", "gravity", "life", "step")
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("peers", type=Path)
    parser.add_argument("sketch", type=Path)
    parser.add_argument("--only", choices=jobs, action="append")
    parser.add_argument("--nullwell", type=Path, default=Path("target/release/nullwell"))
    parser.add_argument("--inputs", type=Path, help="a folder in which to keep the inputs for the next run")
    args = parser.parse_args()
    print("| Job | Nullwell, ms | Fastest peer | Its ms | Ratio | Answer (the peer's) |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.nullwell, args.peers, args.sketch, args.inputs or Path(scratch))
        for job in args.only or jobs:
            getattr(bench, job)()


if __name__ == "__main__":
    main()
