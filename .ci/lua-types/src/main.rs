//! `lua-types DEFINITIONS FILE...` checks each file in Luau's strict mode.

use luau_analyze::Checker;
use std::{error::Error, fs::read_to_string, process::ExitCode};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut paths = std::env::args().skip(1);
    let mut checker = Checker::new()?;
    checker.add_definitions(&read_to_string(paths.next().ok_or("usage: lua-types DEFINITIONS FILE...")?)?)?;
    let mut code = ExitCode::SUCCESS;
    for path in paths {
        for fault in checker.check(&read_to_string(&path)?)?.diagnostics {
            eprintln!("{path}:{}: {}", fault.line + 1, fault.message);
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}
