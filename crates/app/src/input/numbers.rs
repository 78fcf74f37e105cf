//! Numbers as any country writes them: with a decimal point or comma, and with or without marks between thousands.

use anyhow::{Context, Result};

const MARKS: [char; 2] = ['.', ','];
/// What stands between thousands and never before decimals.
const GAPS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
const SIGNS: [char; 3] = ['-', '+', '−'];

/// Reads the numbers of one file, and notes where it had to guess.
#[derive(Default)]
pub(super) struct Numbers {
    /// The mark that the file has been seen to put between thousands.
    thousands: Option<char>,
    points: Mark,
    commas: Mark,
}

#[derive(Default)]
struct Mark {
    /// Whether some number could only be using it as the decimal mark.
    is_decimal: bool,
    /// The first number, such as 1,234, in which it could also separate thousands.
    doubtful: Option<(usize, String)>,
}

/// A number that can only be read as having marks between its thousands.
struct Grouped<'a> {
    between: char,
    whole: &'a str,
    /// With their mark, if there are any.
    decimals: &'a str,
}

impl<'a> Grouped<'a> {
    fn of(cell: &'a str) -> Option<Self> {
        let between = cell.chars().find(|letter| MARKS.contains(letter) || GAPS.contains(letter))?;
        let end = cell.find(|letter| letter != between && MARKS.contains(&letter)).unwrap_or(cell.len());
        let (whole, decimals) = cell.split_at(end);
        let is_sure = GAPS.contains(&between) || !decimals.is_empty() || whole.matches(between).count() > 1;
        (is_sure && has_groups(whole, between)).then_some(Self { between, whole, decimals })
    }
}

/// Whether it is digits in groups: of three or, as in India, of two before the last.
fn has_groups(whole: &str, between: char) -> bool {
    let has_digits = |group: &str, least, most| {
        (least..=most).contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut groups = whole.trim_start_matches(SIGNS).split(between);
    groups.next().is_some_and(|first| has_digits(first, 1, 3) && !first.starts_with('0'))
        && groups.next_back().is_some_and(|last| has_digits(last, 3, 3))
        && groups.all(|group| has_digits(group, 2, 3))
}

impl Numbers {
    /// Learns from a cell such as `1,500.5` how to read one such as `2,000`, and says whether it did.
    pub fn learn_from(&mut self, cell: &str) -> bool {
        self.thousands =
            Grouped::of(cell.trim()).map(|number| number.between).filter(|mark| MARKS.contains(mark));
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
                self.mark(mark).is_decimal = true;
            }
            return finite(
                grouped.and_then(|number| {
                    plainly(&(number.whole.replace(number.between, "") + number.decimals))
                }),
            );
        };
        match cell.chars().find(|letter| MARKS.contains(letter)) {
            Some(mark) if has_groups(cell, mark) => {
                self.mark(mark).doubtful.get_or_insert_with(|| (offset, cell.to_owned()));
                if self.thousands == Some(mark) {
                    return finite(plainly(&cell.replace(mark, "")));
                }
            }
            Some(mark) => self.mark(mark).is_decimal = true,
            None => {}
        }
        finite(Some(number))
    }

    fn mark(&mut self, mark: char) -> &mut Mark {
        if mark == '.' { &mut self.points } else { &mut self.commas }
    }

    /// A number that the rest of the file does not settle. Semicolons go with decimal commas.
    pub fn doubt(&self, separator: u8) -> Option<&(usize, String)> {
        let (points, commas) = (self.points.is_decimal, self.commas.is_decimal);
        let has_decimal_commas = commas || separator == b';' && !points;
        let (points_settled, commas_settled) = match self.thousands {
            Some('.') => (!points, !points),
            Some(_) => (!commas, !commas),
            None => (!has_decimal_commas, has_decimal_commas && !points),
        };
        let of_commas = self.commas.doubtful.as_ref().filter(|_| !commas_settled);
        of_commas.or(self.points.doubtful.as_ref().filter(|_| !points_settled))
    }
}

#[cfg(test)]
mod tests {
    use super::Numbers;

    /// The last cell's value, unless the cells are refused or in doubt.
    fn read(cells: &[&str]) -> Option<f64> {
        let mut numbers = Numbers::default();
        cells.iter().find(|cell| numbers.learn_from(cell));
        let values: Vec<f64> = cells.iter().map(|cell| numbers.parse(cell, 0).ok()).collect::<Option<_>>()?;
        values.last().copied().filter(|_| numbers.doubt(b'\t').is_none())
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
