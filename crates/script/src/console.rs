use crate::Stores;
use crate::vm::Vm;
use nullwell_core::{Command, Result, World};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the console goes by where mods go by their names.
pub(crate) const NAME: &str = "console";

/// Runs a line of Lua, as a handler would. Its globals are kept from line to line, as its store.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Console {
    /// An expression or some statements.
    pub line: String,
}

/// What a console line gave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ConsoleReply {
    /// What it printed, then its values or its error.
    pub text: String,
    /// Whether it ended in an error.
    pub failed: bool,
}

impl Command for Console {
    const NAME: &'static str = "console";
    const HELP: &'static str = "Runs a line of Lua.";
    type Output = ConsoleReply;

    // A line that fails halfway has acted already and must be logged, so its error is no refusal.
    fn apply(self, world: &World) -> Result<ConsoleReply> {
        let store = world.read::<Stores>().of(NAME);
        let vm = Vm::run_line(world, &self.line, &store)?;
        if let Some(store) = vm.settle() {
            world.write::<Stores>().keep(NAME, store);
        }
        let mut lines = vm.take_printed();
        lines.extend(vm.failure().and_then(|message| message.lines().next()).map(str::to_owned));
        Ok(ConsoleReply { text: lines.join("\n"), failed: vm.failure().is_some() })
    }
}
