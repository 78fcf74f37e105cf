"""Times Nullwell and its peers in turn, each at its better of one and two threads, and prints a table.

pip install -r benches/peers/requirements.txt
cargo build --release && python benches/peers [--only strings|pairs|gravity|life|million] [--seed N]
"""

import argparse
import io
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import galaxies
import gravity
import inputs
import labels
import numpy as np
import pairs
from inputs import Array

THREADS = (1, 2)
# A shared machine's speed drifts, so the two sides take turns, and each keeps its best median.
ROUNDS = 3
Job = Callable[[], object]


def once(job: Job) -> float:
    start = time.perf_counter()
    job()
    return 1e3 * (time.perf_counter() - start)


def median(job: Job) -> float:
    """In milliseconds, after a first run that is not counted."""
    once(job)
    times = [once(job)]
    while sum(times) < 150 and len(times) < 200:
        times.append(once(job))
    return statistics.median(times)


def figure(milliseconds: float) -> str:
    return f"{milliseconds:.3g}" if milliseconds < 100 else f"{milliseconds:,.0f}"


def report(job: str, ours: float, peer: str, theirs: float, note: str = "") -> None:
    print(f"| {job} | {figure(ours)} | {peer} | {figure(theirs)} | {theirs / ours:.1f}× | {note} |", flush=True)


@dataclass
class Bench:
    nullwell: Path
    folder: Path
    seed: int

    def run(self, *words: object) -> str:
        command = [str(word) for word in (self.nullwell, *words)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def table(self, *probe: object) -> Array:
        return np.loadtxt(io.StringIO(self.run("probe", *probe)), delimiter=",", skiprows=1, ndmin=2)

    def write(self, bodies: Array) -> Path:
        path = self.folder / "bodies.csv"
        np.savetxt(path, bodies, "%.8f", ",", header="row,col,v_row,v_col,mass", comments="")
        return path

    def race(self, probe: tuple[object, ...], peers: Callable[[int], dict[str, Job]]) -> tuple[float, str, float]:
        ours, theirs = [], []
        for threads in THREADS:
            jobs = peers(threads)
            for _ in range(ROUNDS):
                ours.append(json.loads(self.run("probe", *probe, "--time", "--threads", threads))["median_ms"])
                theirs += [(median(job), name) for name, job in jobs.items()]
        return min(ours), min(theirs)[1], min(theirs)[0]

    def strings(self) -> None:
        for kind in ("web", "noise", "blobs"):
            for rows in (256, 1024, 4096):
                lit, path = inputs.grid(kind, rows, self.seed), self.folder / "grid.png"
                cv2.imwrite(str(path), lit.astype(np.uint8) * 255)
                report(f"Strings, {kind}, {rows:,} rows", *self.race(("strings", path), partial(labels.peers, lit)))

    def pairs(self) -> None:
        for kind in ("uniform", "clustered"):
            for count, rows in ((10_000, 4096), (100_000, 12_288), (1_000_000, 40_960)):
                self.pairs_of(kind, count, rows)

    def pairs_of(self, kind: str, count: int, rows: int) -> None:
        def peers(threads: int) -> dict[str, Job]:
            jobs: dict[str, Job] = {"cKDTree": partial(pairs.by_tree, bodies, rows, threads)}
            if kind == "uniform" or count <= 10_000:
                jobs["numba hash"] = partial(pairs.by_hash, bodies, rows)
            return jobs

        bodies = inputs.bodies(kind, count, rows, self.seed)
        sets = ("--set", f"gravity.g={pairs.G}", "--set", f"gravity.light_speed={pairs.LIGHT_SPEED}")
        probe = ("pairs", self.write(bodies), "--rows", rows, *sets)
        found = [{frozenset(pair) for pair in table} for table in (self.table(*probe), pairs.by_tree(bodies, rows, 2))]
        note = "the same pairs" if found[0] == found[1] else "OTHER PAIRS"
        report(f"Pairs, {kind}, {count:,}", *self.race(probe, peers), note)

    def gravity(self) -> None:
        for count, rows in ((30_000, 256), (100_000, 1024), (1_000_000, 1024)):
            self.gravity_of(inputs.bodies("clustered", count, rows, self.seed), rows)

    def gravity_of(self, bodies: Array, rows: int) -> None:
        path, exact = self.write(bodies), gravity.by_fourier_sum(bodies, rows, 2, exact=True)()
        for accuracy, name, peer in (
            (1, "numba and scipy mesh", gravity.by_mesh),
            (3, "FINUFFT", gravity.by_fourier_sum),
        ):
            probe = ("forces", path, "--rows", rows, "--set", "gravity.g=1", "--set", f"gravity.accuracy={accuracy}")
            jobs: dict[int, dict[str, Job]] = {threads: {name: peer(bodies, rows, threads)} for threads in THREADS}
            ours, theirs = (
                np.quantile(np.hypot(*(pulls - exact).T) / np.hypot(*exact.T), [0.5, 0.99])
                for pulls in (self.table(*probe), np.asarray(jobs[2][name]()))
            )
            note = f"median {ours[0]:.2%} ({theirs[0]:.2%}), 99th {ours[1]:.2%} ({theirs[1]:.2%})"
            report(f"Gravity, accuracy {accuracy}, {len(bodies):,}", *self.race(probe, jobs.__getitem__), note)

    def life(self) -> None:
        # Compiling is not timed.
        galaxies.live(self.seed, steps=galaxies.TURNOVER + 1)
        one, two = (once(partial(self.run, "run", "--seed", self.seed, "--threads", threads)) for threads in THREADS)
        theirs = once(partial(galaxies.live, self.seed))
        ours = min(two, once(partial(self.run, "run", "--seed", self.seed, "--threads", 2)))
        report("The default life", ours, "numba and scipy", theirs)
        report("The same, on two threads", two, "itself on one", one)

    def million(self) -> None:
        bodies, save = inputs.bodies("clustered", 1_000_000, 1024, self.seed), self.folder / "million.nullwell"
        for age in (100, 2600):
            self.run("run", "million", "--seed", self.seed, "--until", "physical-nova", "--after", age, "--save", save)
            ours, theirs = [], []
            for _ in range(ROUNDS):
                short, long = (once(partial(self.run, "run", save, "--steps", steps)) for steps in (10, 310))
                ours.append((long - short) / 300)
                theirs += [median(gravity.by_mesh(bodies, 1024, threads)) for threads in THREADS]
            job = f"A step of `million`, {age:,} after the nova"
            report(job, min(ours), "numba and scipy mesh, one force", min(theirs))


def main() -> None:
    jobs = ("strings", "pairs", "gravity", "life", "million")
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=jobs, action="append")
    parser.add_argument("--seed", type=int, default=31)
    parser.add_argument("--nullwell", type=Path, default=Path("target/release/nullwell"))
    args = parser.parse_args()
    print("| Job | Nullwell, ms | Fastest peer | Its ms | Ratio | Answer (the peer's) |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.nullwell, Path(folder), args.seed)
        for job in args.only or jobs:
            getattr(bench, job)()


main()
