use std::collections::BTreeSet;

/// An error, worded for the user who caused it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

/// A value, or the reason that it was refused.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

impl Error {
    /// Wraps any message.
    pub fn new(message: impl ToString) -> Self {
        Self(message.to_string())
    }

    /// Prefixes the message with the error's location, such as `file:line`.
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

/// The error for a name that is not among `known`. It suggests a similar name, or lists them if there are few.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    const MAX_LISTED: usize = 40;
    const MAX_NAME_BYTES: usize = 200;
    let name = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
    let known: BTreeSet<&str> = known.into_iter().collect();
    let group = name.rfind('.').map_or("", |dot| &name[..=dot]);
    let distance_if_near = |known: &str| {
        let distance = strsim::damerau_levenshtein(&name.to_lowercase(), &known.to_lowercase());
        let leaf = &name[group.len()..];
        let is_substring = leaf.len() >= 4 && known.contains(leaf);
        (is_substring || distance <= leaf.len().div_ceil(3)).then_some(distance)
    };
    let nearest = known.iter().filter_map(|known| Some((distance_if_near(known)?, known))).min();
    let mut listed: Vec<&str> = known.iter().copied().filter(|known| known.starts_with(group)).collect();
    if listed.is_empty() || listed.len() > MAX_LISTED {
        listed = known.iter().map(|known| known.split_inclusive('.').next().unwrap_or(known)).collect();
        listed.dedup();
    }
    let help = match nearest {
        Some((_, nearest)) => format!("; did you mean `{nearest}`?"),
        None if (1..=MAX_LISTED).contains(&listed.len()) => {
            let open_ended = |name: &&str| format!("{name}{}", if name.ends_with('.') { "…" } else { "" });
            format!("; the names are {}", listed.iter().map(open_ended).collect::<Vec<_>>().join(", "))
        }
        None => String::new(),
    };
    Error(format!("there is no {what} `{name}`{help}"))
}

/// Refuses with this reason unless the condition holds.
pub fn ensure(condition: bool, reason: &str) -> Result {
    if condition { Ok(()) } else { Err(Error::new(reason)) }
}

/// Refuses the first of the named numbers that is not between 0 and its maximum. Each is `(name, value, max)`.
pub fn ensure_at_most<'a>(numbers: impl IntoIterator<Item = (&'a str, f64, f64)>) -> Result {
    match numbers.into_iter().find(|(_, value, max)| !(0.0..=*max).contains(value)) {
        Some((name, value, max)) => Err(Error(format!("{name} must be from 0 to {max}, not {value}"))),
        None => Ok(()),
    }
}

/// Refuses the first of the named numbers that is NaN or infinite.
pub fn ensure_finite<'a>(numbers: impl IntoIterator<Item = (&'a str, f64)>) -> Result {
    match numbers.into_iter().find(|(_, number)| !number.is_finite()) {
        Some((name, number)) => Err(Error(format!("{name} must be a finite number, not {number}"))),
        None => Ok(()),
    }
}

/// Refuses loaded counts that are so high that incrementing them could overflow.
pub fn ensure_countable(counts: impl IntoIterator<Item = u64>) -> Result {
    ensure(counts.into_iter().all(|count| count <= u64::MAX / 2), "one of its counts is impossibly large")
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_unknown_name_gets_a_near_one_or_the_list() {
        let known = ["step", "merger", "gas.drag", "gas.sound_speed"];
        for (name, help) in [
            ("stpe", "did you mean `step`?"),
            ("gas.sound", "did you mean `gas.sound_speed`?"),
            ("key", "the names are gas.drag, gas.sound_speed, merger, step"),
            ("gas.heat", "the names are gas.drag, gas.sound_speed"),
            ("wind.x", "the names are gas.…, merger, step"),
        ] {
            assert_eq!(super::unknown("name", name, known).0, format!("there is no name `{name}`; {help}"));
        }
    }
}
