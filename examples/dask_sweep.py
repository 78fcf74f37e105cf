"""Runs `nullwell sweep` on a Dask cluster, a shard to a task.

    python dask_sweep.py --out lives.csv --shards 8 -- --vary wells.feeding=0.1,0.3 --seeds 100

Each worker needs the program, and any mods and scenarios at the same paths. Without
--scheduler, two local workers are started.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from distributed import Client, as_completed


def run_shard(shard: int, shards: int, sweep: list[str]) -> str:
    """The CSV of one shard, lived on one thread."""
    command = [*sweep, "--shard", f"{shard}/{shards}", "--threads", "1", "--out", "-"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise RuntimeError(f"shard {shard}: {done.stderr.strip()}")
    return done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--out", type=Path, required=True, help="a new file for the table")
    parser.add_argument("--shards", type=int, default=8, help="how many tasks")
    parser.add_argument("--scheduler", help="the cluster's address")
    parser.add_argument("--nullwell", default="nullwell", help="the program")
    parser.add_argument("options", nargs="+", help="the options of `nullwell sweep`, after --")
    args = parser.parse_args()
    if args.out.exists():
        parser.error(f"{args.out} exists already")
    sweep = [args.nullwell, "sweep", *args.options]

    with tempfile.TemporaryDirectory() as scratch:
        local = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None, "local_directory": scratch}
        with Client(args.scheduler) if args.scheduler else Client(**local) as client:
            tasks = client.map(run_shard, range(1, args.shards + 1), shards=args.shards, sweep=sweep)
            for done, (_, table) in enumerate(as_completed(tasks, with_results=True)):
                with args.out.open("a", encoding="utf-8", newline="") as out:
                    out.write(table if done == 0 else table.partition("\n")[2])

    # Every life is in the table, so this only puts the rows in order and prints the means.
    subprocess.run([*sweep, "--out", str(args.out)], check=True)


if __name__ == "__main__":
    main()
