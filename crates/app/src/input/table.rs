//! Tables of numbers, as spreadsheets in any country save them.

use super::numbers::Numbers;
use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord};
use std::path::Path;

const MAX_BYTES: u64 = 2 << 30;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many lines of titles and notes may come before the header.
const MAX_TITLE_LINES: usize = 100;

/// Labels that spreadsheets give to a summary row.
const TOTALS: [&str; 12] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "average",
    "totale",
    "totaal",
    "summe",
    "gesamt",
    "gesamtergebnis",
    "somme",
    "suma",
];

/// A file's text, with its header found.
pub(crate) struct Table<'a> {
    path: &'a Path,
    text: String,
    header: Header,
    /// How many of the columns that are read must be filled.
    required: usize,
}

/// The cells of one row, under the columns that are read.
pub(crate) struct Row<'a> {
    record: &'a StringRecord,
    columns: &'a [&'a str],
    places: &'a [Option<usize>],
    required: usize,
    offset: usize,
    numbers: &'a mut Numbers,
}

impl<'a> Table<'a> {
    /// Reads a file whose header has the `required` columns.
    pub fn open(path: &'a Path, required: &[&str]) -> Result<Self> {
        let text = super::text::read_text(path, MAX_BYTES)?;
        let header = Header::find(&text, required)
            .map_err(|(offset, error)| error.context(place(path, &text, offset)))?;
        Ok(Self { path, text, header, required: required.len() })
    }

    pub fn has(&self, column: &str) -> bool {
        self.header.names.iter().any(|name| name == column)
    }

    /// Makes a value from each row. `columns` must start with the required ones. The file's other columns are ignored.
    pub fn read<const N: usize, T>(
        &self,
        columns: [&str; N],
        max_rows: usize,
        mut make: impl FnMut(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let Header { offset, separator, ref names } = self.header;
        let at = |offset: usize| place(self.path, &self.text, offset);
        let places = columns.map(|column| names.iter().position(|name| name == column));
        if let Some(twice) =
            columns.iter().find(|column| names.iter().filter(|name| name == column).count() > 1)
        {
            bail!("{}: there are two columns named `{twice}`", at(offset));
        }

        let mut reader = reader(&self.text[offset..], separator);
        let mut record = StringRecord::new();
        let mut rows = Vec::new();
        let mut numbers = self.numbers(&places);
        reader.read_record(&mut record)?;
        while reader.read_record(&mut record)? {
            let start = offset + record.position().map_or(0, |position| position.byte() as usize);
            let Some(filled) = (0..record.len()).rfind(|&place| !record[place].trim().is_empty()) else {
                continue;
            };
            // A `#` with no space after it may be a spreadsheet's error, such as #N/A, and is not a comment.
            if record[0].starts_with("# ") && places.contains(&Some(0)) {
                continue;
            }
            let mut row = || {
                ensure!(rows.len() < max_rows, "there are more rows than the limit of {max_rows}");
                ensure!(
                    filled < names.len(),
                    "the row has {} cells and the header {}",
                    filled + 1,
                    names.len()
                );
                if let Some(label) = record.iter().find(|cell| is_total(cell)) {
                    bail!(
                        "the row `{}` looks like a sum of the others; delete it, or rename it",
                        label.trim()
                    );
                }
                let required = self.required;
                make(&mut Row {
                    record: &record,
                    columns: &columns,
                    places: &places,
                    required,
                    offset: start,
                    numbers: &mut numbers,
                })
            };
            let row = row().with_context(|| at(start))?;
            rows.push(row);
        }
        if let Some((offset, cell)) = numbers.ambiguity(separator) {
            bail!(
                "{}: in `{cell}` the mark may be a decimal one or separate thousands; write numbers one way, with no separators of thousands",
                at(*offset)
            );
        }
        Ok(rows)
    }

    /// A parser for the numbers in these columns, which has learnt the file's thousands separator.
    fn numbers(&self, places: &[Option<usize>]) -> Numbers {
        let Header { offset, separator, .. } = &self.header;
        let mut numbers = Numbers::default();
        // In a comma-separated file, only a quoted cell can hold both a point and a comma.
        if *separator != b',' || self.text.contains('"') {
            let mut reader = reader(&self.text[*offset..], *separator);
            let mut record = StringRecord::new();
            while reader.read_record(&mut record).is_ok_and(|has_read| has_read) {
                if places
                    .iter()
                    .flatten()
                    .filter_map(|place| record.get(*place))
                    .any(|cell| numbers.learn_from(cell))
                {
                    break;
                }
            }
        }
        numbers
    }
}

impl<'a> Row<'a> {
    /// The numbers in the first `N` columns. An empty cell of an optional column gives 0.
    pub fn numbers<const N: usize>(&mut self) -> Result<[f64; N]> {
        let mut values = [0.0; N];
        for (index, value) in values.iter_mut().enumerate() {
            match self.number_at(index)? {
                Some(number) => *value = number,
                None => ensure!(index >= self.required, "`{}` is empty", self.columns[index]),
            }
        }
        Ok(values)
    }

    /// The number under a column, unless it is empty.
    pub fn number(&mut self, column: &str) -> Result<Option<f64>> {
        self.number_at(self.index_of(column))
    }

    pub fn text(&self, column: &str) -> &'a str {
        self.text_at(self.index_of(column))
    }

    fn index_of(&self, column: &str) -> usize {
        self.columns
            .iter()
            .position(|known| *known == column)
            .expect("the column is among those that are read")
    }

    fn text_at(&self, index: usize) -> &'a str {
        self.places[index].and_then(|place| self.record.get(place)).unwrap_or_default().trim()
    }

    fn number_at(&mut self, index: usize) -> Result<Option<f64>> {
        let cell = Some(self.text_at(index)).filter(|cell| !cell.is_empty());
        let number = cell.map(|cell| self.numbers.parse(cell, self.offset)).transpose();
        number.with_context(|| format!("`{}`", self.columns[index]))
    }
}

/// Whether a cell is a label such as `Total:` or `Grand total`.
fn is_total(cell: &str) -> bool {
    let label = cell.trim_end_matches([':', ' ']);
    label.ends_with(char::is_alphabetic)
        && label
            .rsplit(' ')
            .next()
            .is_some_and(|last| TOTALS.iter().any(|total| last.eq_ignore_ascii_case(total)))
}

/// `file:line` for the first character at or after `offset` that is not a line break.
fn place(path: &Path, text: &str, offset: usize) -> String {
    let blanks = text[offset..].len() - text[offset..].trim_start_matches(['\r', '\n']).len();
    let before = &text[..offset + blanks];
    format!("{}:{}", path.display(), 1 + before.matches('\n').count().max(before.matches('\r').count()))
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

struct Header {
    offset: usize,
    separator: u8,
    names: Vec<String>,
}

impl Header {
    /// Finds the first line that names every required column. The error says what the closest line lacks.
    fn find(text: &str, required: &[&str]) -> Result<Self, (usize, anyhow::Error)> {
        let starts = [0].into_iter().chain(text.match_indices(['\n', '\r']).map(|(offset, _)| offset + 1));
        let mut nearest = (0, required.to_vec());
        for offset in starts.take(2 * MAX_TITLE_LINES) {
            let line = text[offset..].split(['\n', '\r']).next().unwrap_or_default();
            for separator in SEPARATORS {
                let record =
                    reader(line, separator).records().next().and_then(Result::ok).unwrap_or_default();
                let plain = |name: &str| {
                    name.trim().trim_matches(['"', '#']).trim().to_lowercase().replace([' ', '-'], "_")
                };
                let names: Vec<_> = record.iter().map(plain).collect();
                let missing: Vec<_> = required
                    .iter()
                    .copied()
                    .filter(|column| !names.iter().any(|name| name == column))
                    .collect();
                if missing.is_empty() {
                    return Ok(Self { offset, separator, names });
                } else if missing.len() < nearest.1.len() {
                    nearest = (offset, missing);
                }
            }
        }
        let (offset, missing) = nearest;
        Err((
            offset,
            anyhow::anyhow!("the header has no column `{}`; it needs {}", missing[0], required.join(", ")),
        ))
    }
}
