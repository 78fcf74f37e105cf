"""Runs `nullwell sweep` on a Dask cluster, a shard to a task. It takes every option that a sweep does.

    python dask_sweep.py --shards 8 --vary wells.feeding=0.1,0.3 --seeds 100 --out lives.csv

A shard's lives are added to --out when it ends or fails, and the same command goes on from there.
Each worker needs the program, and any mods and scenarios at the same paths. Without
--scheduler, two local workers are started.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from distributed import Client, as_completed


def read_rows(table: Path) -> list[str]:
    """The whole lines of a table, if there is one."""
    lines = table.read_text(encoding="utf-8").splitlines(keepends=True) if table.exists() else []
    return [line for line in lines if line.endswith("\n")]


def run_shard(shard: str, sweep: list[str], known: list[str]) -> tuple[list[str], str]:
    """The rows that a shard adds to those that are known, and why it failed, if it did."""
    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch, "lives.csv")
        table.write_text("".join(known), encoding="utf-8")
        command = [*sweep, "--shard", shard, "--out", str(table)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        cause = done.stderr.strip().replace(str(table), "the table") or "it was stopped"
        failure = f"shard {shard}: {cause}" if done.returncode else ""
        return read_rows(table), failure


def run_shards(client: Client, shards: list[str], sweep: list[str], table: Path) -> list[str]:
    """Adds each shard's rows to the table as they come, and gives the failures."""
    known, failures = read_rows(table), []
    rows = dict.fromkeys(known)
    if known:
        # A last line that was cut short must not be added to.
        os.truncate(table, table.read_bytes().rindex(b"\n") + 1)
    tasks = [client.submit(run_shard, shard, sweep, known, pure=False) for shard in shards]
    for task in as_completed(tasks):
        added, failure = ([], str(task.exception())) if task.status == "error" else task.result()
        failures += [failure] if failure else []
        fresh = [row for row in added if row not in rows]
        rows.update(dict.fromkeys(fresh))
        with table.open("a", encoding="utf-8", newline="") as out:
            out.writelines(fresh)
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--shards", type=int, default=8, help="how many tasks")
    parser.add_argument("--scheduler", help="the cluster's address")
    parser.add_argument("--nullwell", default="nullwell", help="the program")
    parser.add_argument("--threads", default="1", help="the threads of each task")
    parser.add_argument("--shard", default="1/1", help="the part of the sweep to share out")
    parser.add_argument("--out", help="the table")
    parser.add_argument("--png", help="the plot")
    args, options = parser.parse_known_args([word for word in sys.argv[1:] if word != "--"])
    sweep = [args.nullwell, "sweep", *options, "--threads", args.threads]
    part, parts = map(int, args.shard.split("/"))
    shards = [f"{part + task * parts}/{parts * args.shards}" for task in range(args.shards)]

    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch, "lives.csv") if args.out in (None, "-") else Path(args.out)
        local = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None, "local_directory": scratch}
        with Client(args.scheduler) if args.scheduler else Client(**local) as client:
            failures = run_shards(client, shards, sweep, table)
        if failures:
            print(*failures, sep="\n", file=sys.stderr)
            return 1

        # Every life is in the table, so this only puts the rows in order and tells the results.
        summary = [*sweep, "--shard", args.shard, "--out", str(table), *(["--png", args.png] if args.png else [])]
        done = subprocess.run(summary, stdout=sys.stderr if args.out == "-" else None, check=False)
        sys.stdout.writelines(read_rows(table) if args.out == "-" else [])
        return done.returncode


if __name__ == "__main__":
    sys.exit(main())
