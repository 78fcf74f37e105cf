//! `lua-types DEFINITIONS FILE...` checks each file in Luau's strict mode.

use luau_analyze::Checker;
use std::{error::Error, fs::read_to_string, io, path::Path, process::ExitCode};

/// The checker takes one file, so each that it requires stands before it as a function. Gives those, and its own text.
fn with_required(path: &Path) -> io::Result<(String, String)> {
    let (mut before, mut text) = (String::new(), read_to_string(path)?);
    while let Some(name) =
        text.split("require(\"").nth(1).and_then(|rest| rest.split('"').next()).map(str::to_owned)
    {
        let (earlier, module) = with_required(&path.with_file_name(&name).with_extension("lua"))?;
        before += &format!(
            "local function require_{name}()\n{earlier}{}end\n",
            module.replace("export type", "type")
        );
        text = text.replace(&format!("require(\"{name}\")"), &format!("require_{name}()"));
    }
    Ok((before, text))
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut paths = std::env::args().skip(1);
    let mut checker = Checker::new()?;
    checker.add_definitions(&read_to_string(paths.next().ok_or("usage: lua-types DEFINITIONS FILE...")?)?)?;
    let mut code = ExitCode::SUCCESS;
    for path in paths {
        let (before, text) = with_required(path.as_ref())?;
        let (mode, text) = text.split_once('\n').unwrap_or_default();
        for fault in checker.check(&format!("{mode}\n{}{text}", before.replace("--!", "--")))?.diagnostics {
            eprintln!(
                "{path}:{}: {}",
                (fault.line as usize + 1).saturating_sub(before.lines().count()),
                fault.message
            );
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}
