/// A refusal, worded for the user who caused it.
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

    /// Puts the place of the fault, such as `file:line`, before the message.
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

/// Refuses a name that is not among `known`, and offers the nearest that is.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let nearest = known.into_iter().min_by_key(|known| (strsim::damerau_levenshtein(name, known), *known));
    let offer = nearest.map(|nearest| format!("; did you mean `{nearest}`?")).unwrap_or_default();
    Error(format!("there is no {what} `{name}`{offer}"))
}

/// Refuses with this reason unless the condition holds.
pub fn ensure(condition: bool, reason: &str) -> Result {
    if condition { Ok(()) } else { Err(Error::new(reason)) }
}

/// Refuses the first of the named numbers that is NaN or infinite.
pub fn ensure_finite<'a>(numbers: impl IntoIterator<Item = (&'a str, f64)>) -> Result {
    match numbers.into_iter().find(|(_, number)| !number.is_finite()) {
        Some((name, number)) => Err(Error(format!("{name} must be a finite number, not {number}"))),
        None => Ok(()),
    }
}
