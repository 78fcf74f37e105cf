//! Whole commands, from the start of the process to its end.

use crate::support::{median, milliseconds};
use crate::{SAVE, STEP, Timings};
use anyhow::{Result, ensure};
use std::path::Path;
use std::process::Command;

pub fn time(folder: &Path, times: usize) -> Result<Timings> {
    let table: String =
        (0..1000 * times).map(|well| format!("{},{},0.1\n", well * 7 % 2557, well * 13 % 5113)).collect();
    std::fs::write(folder.join("table.csv"), format!("row,col,mass\n{table}"))?;
    let resume = |options: &str| format!("run {SAVE} --steps 0 {options}");
    let jobs = [
        ("Opening a save, for its summary", resume("")),
        ("`--json`", resume("--json")),
        ("`--save`", resume("--save again.nullwell")),
        ("`--png`", resume("--png end.png")),
        ("`--png` with `--map flow`", resume("--png end.png --map flow")),
        (
            "`--wells-out`, `--mergers-out`, `--series-out`",
            resume("--wells-out w.csv --mergers-out m.csv --series-out s.csv"),
        ),
        ("`--parcels-out`", resume("--parcels-out parcels.csv")),
        ("`--parcels`", "run --parcels parcels.csv --steps 0".into()),
        ("`--wells`, with 1,000", "run --wells table.csv --steps 0".into()),
        ("30 steps", format!("run {SAVE} --steps 30")),
        ("The same with `--gif`", format!("run {SAVE} --steps 30 --gif film.gif --every 3")),
        ("The same with `--video`", format!("run {SAVE} --steps 30 --video film.mp4")),
        ("The same with `compare`", format!("compare {SAVE} --from {STEP} --steps 30 --set gravity.g*=2")),
        (
            "`sweep`, 4 lives of 300 steps at level 4",
            format!("sweep --level 4 --steps 300 --vary gravity.g*=1,2 --seeds {}", 2 * times),
        ),
    ];
    let time = |(name, line): (&str, String)| {
        let once = |_| {
            let mut output = None;
            let mut command = Command::new(env!("CARGO_BIN_EXE_nullwell"));
            let time = milliseconds(|| {
                output = Some(command.args(line.split_whitespace()).current_dir(folder).output())
            });
            let output = output.expect("it has run")?;
            ensure!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
            Ok(time)
        };
        Ok((format!("Command line: {name}"), median((0..3).map(once).collect::<Result<_>>()?)))
    };
    jobs.into_iter().map(time).collect()
}
