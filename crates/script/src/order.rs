//! The order in which mods load.

use nullwell_core::{Error, Result};

/// Puts each mod after those that it names, and otherwise keeps the order.
pub(crate) fn in_load_order<T>(
    mut waiting: Vec<T>,
    name_and_after: impl Fn(&T) -> (&str, &[String]),
) -> Result<Vec<T>> {
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let names: Vec<&str> = waiting.iter().map(|item| name_and_after(item).0).collect();
        let is_ready = |item| name_and_after(item).1.iter().all(|earlier| !names.contains(&earlier.as_str()));
        let Some(next) = waiting.iter().position(is_ready) else {
            return Err(Error(format!("these mods wait for each other with `after`: {}", names.join(", "))));
        };
        ordered.push(waiting.remove(next));
    }
    Ok(ordered)
}
