//! Which parts of its input a rule can see. Only those are built for it, which is most of a call's cost.

/// The fields of a record that are needed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Needs {
    #[default]
    All,
    Only(Vec<(String, Needs)>),
}

impl Needs {
    /// From dotted paths with spaces between. Each is needed with all that lies under it.
    pub fn of_paths(paths: &str) -> Self {
        let mut needs = Self::Only(Vec::new());
        paths.split_whitespace().for_each(|path| needs.add(path.split('.')));
        needs
    }

    fn add<'a>(&mut self, mut path: impl Iterator<Item = &'a str>) {
        let Self::Only(fields) = self else { return };
        let Some(name) = path.next() else { return *self = Self::All };
        let index = fields.iter().position(|(field, _)| field == name).unwrap_or_else(|| {
            fields.push((name.to_owned(), Self::Only(Vec::new())));
            fields.len() - 1
        });
        fields[index].1.add(path);
    }

    /// What is needed of one field, if anything is.
    pub fn of_field(&self, name: &str) -> Option<&Self> {
        match self {
            Self::All => Some(self),
            Self::Only(fields) => fields.iter().find(|(field, _)| field == name).map(|(_, needs)| needs),
        }
    }
}

/// The dotted paths from `input` in the tokens of a function's body.
///
/// It gives `None`, for all of the input, unless `input` appears only at the start of such paths and
/// in `default(input)`, and `default` is only ever called.
pub(crate) fn paths_used(tokens: &[&str], input: &str, default: &str) -> Option<Vec<String>> {
    let mut paths = Vec::new();
    let mut rest = tokens;
    loop {
        rest = match rest {
            [] => return Some(paths),
            [".", _, rest @ ..] => rest,
            ["function" | ":", name, ..] if *name == default => return None,
            [callee, "(", argument, ")", rest @ ..] if (*callee, *argument) == (default, input) => rest,
            [name, ".", ..] if *name == input => {
                let steps = rest[1..].chunks_exact(2).take_while(|step| step[0] == ".");
                paths.push(steps.map(|step| step[1]).collect::<Vec<_>>().join("."));
                &rest[1..]
            }
            [name, "(", rest @ ..] if *name == default => rest,
            [name, ..] if [input, default].contains(name) => return None,
            [_, rest @ ..] => rest,
        };
    }
}
