//! A folder in which to write mods and run the program.

use nullwell::core::{Simulation, Value};
use nullwell::script::{Console, LoadMod, ModFailed, ModSource};
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// A life that is over in a moment.
pub const SMALL: &str = "--seed 1 --level 4 --set matter.parcels=3000";
/// The same with meshes as coarse as [`rough`](crate::support::rough) makes them, for a test that lives all of it.
pub const ROUGH: &str = "--seed 1 --level 4 --set matter.parcels=3000 --set gravity.accuracy=0.25 \
    --set matter.resolution=2 --set halos.size=8 --set look.halos.glow=0 --set look.halos.cores=0 \
    --threads 1";

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> &Self {
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A line for `sh`, in which `$0` is the program.
    pub fn shell(&self, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.current_dir(self.0.path()).args(["-c", line, env!("CARGO_BIN_EXE_nullwell")]);
        shell
    }

    /// What a command prints with `--json`.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(0, &format!("{line} --json")).0).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nullwell"));
        command.current_dir(self.0.path()).args(line.split_whitespace());
        command
    }

    /// Standard output and standard error, of a command that must end with this code.
    #[track_caller]
    pub fn run(&self, code: i32, line: &str) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{line}\n{out}{error}");
        (out, error)
    }

    /// The outcome of a small life.
    #[track_caller]
    pub fn outcome(&self, options: &str) -> Value {
        self.json(&format!("run {SMALL} {options}"))
    }
}

/// A level 4 universe with one mod, `a`.
pub fn universe_with(text: &str) -> Simulation {
    let mut simulation = nullwell::app().simulation(1, 4).unwrap();
    let text = format!("settings.matter.parcels = 3000 {text}");
    simulation.apply(LoadMod { source: ModSource::single("a", &text) }).unwrap();
    simulation
}

/// What a console line gives. It must not fail.
#[track_caller]
pub fn console(simulation: &mut Simulation, line: &str) -> String {
    let reply = simulation.apply(Console { line: line.into() }).unwrap();
    assert_eq!(reply["failed"], false, "{reply}");
    reply["text"].as_str().unwrap().to_owned()
}

/// Takes steps in which no mod may fail.
#[track_caller]
pub fn live(simulation: &mut Simulation, steps: u32) {
    (0..steps).for_each(|_| simulation.step());
    let events = simulation.take_events();
    assert_eq!(events.iter().find_map(|(_, event)| event.get::<ModFailed>()), None);
}
