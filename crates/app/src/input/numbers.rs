//! Parses numbers in any locale: with a decimal point or comma, and with or without thousands separators.

use anyhow::{Context, Result};

const DECIMAL_MARKS: [char; 2] = ['.', ','];
/// Characters that can separate thousands, but are never a decimal mark.
const THOUSANDS_ONLY: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
const SIGNS: [char; 3] = ['-', '+', '−'];

/// Reads the numbers of one file, and notes where it had to guess.
#[derive(Default)]
pub(super) struct Numbers {
    /// The thousands separator that the file has been seen to use.
    thousands: Option<char>,
    points: MarkUsage,
    commas: MarkUsage,
}

#[derive(Default)]
struct MarkUsage {
    /// Whether some number can only be using this character as its decimal mark.
    is_decimal: bool,
    /// The offset and text of the first number, such as 1,234, in which the character could also separate thousands.
    ambiguous: Option<(usize, String)>,
}

/// A number that unambiguously has thousands separators.
struct Grouped<'a> {
    between: char,
    whole: &'a str,
    /// The decimals with their leading mark, or empty.
    decimals: &'a str,
}

impl<'a> Grouped<'a> {
    fn of(cell: &'a str) -> Option<Self> {
        let between =
            cell.chars().find(|letter| DECIMAL_MARKS.contains(letter) || THOUSANDS_ONLY.contains(letter))?;
        let end =
            cell.find(|letter| letter != between && DECIMAL_MARKS.contains(&letter)).unwrap_or(cell.len());
        let (whole, decimals) = cell.split_at(end);
        let is_sure =
            THOUSANDS_ONLY.contains(&between) || !decimals.is_empty() || whole.matches(between).count() > 1;
        (is_sure && has_groups(whole, between)).then_some(Self { between, whole, decimals })
    }
}

/// Whether `whole` is digits in groups of three or, as in India, in groups of two before the last.
fn has_groups(whole: &str, between: char) -> bool {
    let has_digits = |group: &str, min, max| {
        (min..=max).contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut groups = whole.trim_start_matches(SIGNS).split(between);
    groups.next().is_some_and(|first| has_digits(first, 1, 3) && !first.starts_with('0'))
        && groups.next_back().is_some_and(|last| has_digits(last, 3, 3))
        && groups.all(|group| has_digits(group, 2, 3))
}

impl Numbers {
    /// Learns from a cell such as `1,500.5` how to read one such as `2,000`. Returns whether the cell settled that.
    pub fn learn_from(&mut self, cell: &str) -> bool {
        self.thousands =
            Grouped::of(cell.trim()).map(|number| number.between).filter(|mark| DECIMAL_MARKS.contains(mark));
        self.thousands.is_some()
    }

    pub fn parse(&mut self, cell: &str, offset: usize) -> Result<f64> {
        let plainly = |text: &str| text.replace(',', ".").replace('−', "-").parse::<f64>().ok();
        let finite = |number: Option<f64>| {
            number.filter(|number| number.is_finite()).with_context(|| format!("{cell:?} is not a number"))
        };
        let Some(number) = cell.parse().ok().or_else(|| plainly(cell)) else {
            let grouped = Grouped::of(cell);
            if let Some(mark) = grouped.as_ref().and_then(|grouped| grouped.decimals.chars().next()) {
                self.usage(mark).is_decimal = true;
            }
            return finite(
                grouped.and_then(|number| {
                    plainly(&(number.whole.replace(number.between, "") + number.decimals))
                }),
            );
        };
        match cell.chars().find(|letter| DECIMAL_MARKS.contains(letter)) {
            Some(mark) if has_groups(cell, mark) => {
                self.usage(mark).ambiguous.get_or_insert_with(|| (offset, cell.to_owned()));
                if self.thousands == Some(mark) {
                    return finite(plainly(&cell.replace(mark, "")));
                }
            }
            Some(mark) => self.usage(mark).is_decimal = true,
            None => {}
        }
        finite(Some(number))
    }

    fn usage(&mut self, mark: char) -> &mut MarkUsage {
        if mark == '.' { &mut self.points } else { &mut self.commas }
    }

    /// A number that the rest of the file leaves ambiguous. Semicolons between cells imply decimal commas.
    pub fn ambiguity(&self, separator: u8) -> Option<&(usize, String)> {
        let (points, commas) = (self.points.is_decimal, self.commas.is_decimal);
        let has_decimal_commas = commas || separator == b';' && !points;
        let (points_settled, commas_settled) = match self.thousands {
            Some('.') => (!points, !points),
            Some(_) => (!commas, !commas),
            None => (!has_decimal_commas, has_decimal_commas && !points),
        };
        let of_commas = self.commas.ambiguous.as_ref().filter(|_| !commas_settled);
        of_commas.or(self.points.ambiguous.as_ref().filter(|_| !points_settled))
    }
}

#[cfg(test)]
mod tests {
    use super::Numbers;

    /// The last cell's value, unless the cells are refused or ambiguous.
    fn read(cells: &[&str]) -> Option<f64> {
        let mut numbers = Numbers::default();
        cells.iter().find(|cell| numbers.learn_from(cell));
        let values: Vec<f64> = cells.iter().map(|cell| numbers.parse(cell, 0).ok()).collect::<Option<_>>()?;
        values.last().copied().filter(|_| numbers.ambiguity(b'\t').is_none())
    }

    #[test]
    fn thousands_are_read_as_any_country_writes_them() {
        for cell in ["1,500.5", "1.500,5", "1 500,5", "1\u{202f}500,5", "1'500.5", "+1,500.50"] {
            assert_eq!(read(&[cell]), Some(1500.5), "{cell}");
        }
        assert_eq!(read(&["−1.500.000"]), Some(-1.5e6));
        assert_eq!(read(&["15,00,000"]), Some(1.5e6));
    }

    #[test]
    fn one_number_settles_how_another_is_read() {
        assert_eq!(read(&["1,500.5", "2,000"]), Some(2000.0));
        assert_eq!(read(&["1.500,5", "2.125"]), Some(2125.0));
        assert_eq!(read(&["1.500,5", "2,125"]), Some(2.125));
        assert_eq!(read(&["1,500.5", "2.125"]), Some(2.125));
    }

    #[test]
    fn what_is_unclear_is_refused() {
        for cells in
            [&["2,000"][..], &["1,500.5", "2,5", "2,000"], &["1,5.5"], &["1 5"], &["1.2.3"], &["1,500.5.5"]]
        {
            assert_eq!(read(cells), None, "{cells:?}");
        }
    }
}
