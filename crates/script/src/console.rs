use crate::frame::CONSOLE;
use crate::instance::Instance;
use crate::mods::Stores;
use crate::running::Running;
use nullwell_core::{Command, Result, World};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    const NAME: &'static str = CONSOLE;
    const HELP: &'static str = "Runs a line of Lua.";
    type Output = ConsoleReply;

    // A line that fails halfway has already acted and must be logged, so its error does not refuse the command.
    fn apply(self, world: &World) -> Result<ConsoleReply> {
        world.local::<Running>().round.incoming_mod = Some(CONSOLE.to_owned());
        let store = world.read::<Stores>().of(CONSOLE);
        let console = Instance::run_line(world, &self.line, &store, &Running::watchdog(world));
        if let Some(store) = console.settle() {
            world.write::<Stores>().keep(CONSOLE, store);
        }
        let mut lines = console.vm.take_printed();
        let failure = console.vm.failure();
        lines.extend(failure.and_then(|message| message.lines().next()).map(str::to_owned));
        Ok(ConsoleReply { text: lines.join("\n"), failed: failure.is_some() })
    }
}
