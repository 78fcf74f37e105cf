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
/// in `default(input)`, and `default` is only ever called. A part that is given a name, as in
/// `local well = input.well`, is followed under that name.
pub(crate) fn paths_used(tokens: &[&str], input: &str, default: &str) -> Option<Vec<String>> {
    scan(tokens, input, default, true)
}

fn scan(mut tokens: &[&str], input: &str, default: &str, follows_names: bool) -> Option<Vec<String>> {
    let mut paths = Vec::new();
    loop {
        tokens = match tokens {
            [] => return Some(paths),
            [".", _, rest @ ..] => rest,
            ["function" | ":" | "local", name, ..] if *name == default => return None,
            [callee, "(", argument, ")", rest @ ..] if (*callee, *argument) == (default, input) => rest,
            ["local", alias, "=", name, ".", ..] if follows_names && *name == input => {
                let (path, rest) = dotted_path(&tokens[4..]);
                let ends_statement =
                    |next: &&str| next.starts_with(char::is_alphabetic) && !["and", "or"].contains(next);
                match rest.first().copied().filter(ends_statement).and_then(|_| scan(rest, alias, "", false))
                {
                    Some(within) => paths.extend(within.iter().map(|inner| format!("{path}.{inner}"))),
                    None => paths.push(path),
                }
                rest
            }
            [name, ".", ..] if *name == input => {
                let (path, rest) = dotted_path(&tokens[1..]);
                paths.push(path);
                rest
            }
            [name, "(", rest @ ..] if *name == default => rest,
            [name, ..] if [input, default].contains(name) => return None,
            [_, rest @ ..] => rest,
        };
    }
}

/// The names of the `.a.b` that the tokens start with, and the tokens after it.
fn dotted_path<'a, 'b>(tokens: &'a [&'b str]) -> (String, &'a [&'b str]) {
    let names: Vec<&str> =
        tokens.chunks_exact(2).take_while(|step| step[0] == ".").map(|step| step[1]).collect();
    (names.join("."), &tokens[2 * names.len()..])
}

#[cfg(test)]
mod tests {
    use super::paths_used;

    #[test]
    fn a_named_part_is_needed_whole_only_if_it_is_used_whole() {
        for (body, paths) in [
            ("local w = m . well return w . mass + m . limit", "well.mass limit"),
            ("local w = m . well w . mass = 1 return d ( m )", "well.mass"),
            ("local w = m . well return f ( w )", "well"),
            ("local w = m . merger and 1 return w . x", "merger"),
            ("local n = m . limit return n", "limit"),
            ("local w = m . well local x = w . a return x . b", "well.a"),
        ] {
            let tokens: Vec<&str> = body.split(' ').collect();
            assert_eq!(paths_used(&tokens, "m", "d").unwrap().join(" "), paths, "{body}");
        }
    }
}
