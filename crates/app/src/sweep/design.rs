//! The axes that a sweep varies, and the points that it simulates.

use crate::bundled;
use crate::start::Start;
use crate::tuning::parse_assignment;
use anyhow::{Context, Result, ensure};
use nullwell_core::settings::Assignment;
use nullwell_script::ModFiles;
use std::path::{Path, PathBuf};

/// A setting with its values, or a mod that is either absent or present.
#[derive(Clone)]
pub(super) struct Axis {
    /// Its column in the table.
    pub name: String,
    pub levels: Vec<Level>,
}

#[derive(Clone)]
pub(super) struct Level {
    /// Its cell in the table.
    pub cell: String,
    /// The level as a phrase, for use in a sentence.
    words: String,
    set: Option<Assignment>,
    added_mod: Option<PathBuf>,
}

impl Axis {
    pub fn of_setting(text: &str) -> Result<Self> {
        let (name, values) = text.split_once('=').context("expected NAME=A,B,C")?;
        let mut axis = Self { name: name.trim().to_owned(), levels: Vec::new() };
        for value in values.split(',').map(str::trim) {
            let set =
                Some(Assignment { source: "--vary".into(), ..parse_assignment(&format!("{name}={value}"))? });
            ensure!(axis.levels.iter().all(|earlier| earlier.set != set), "{value} is given twice");
            axis.levels.push(Level {
                cell: value.into(),
                words: format!("{}={value}", axis.name),
                set,
                added_mod: None,
            });
        }
        Ok(axis)
    }

    pub fn of_mod(path: &Path) -> Result<Self> {
        let name: String = ModFiles::find([path], bundled::mods())?.names().collect();
        let level = |added_mod: Option<PathBuf>, word: &str| Level {
            cell: added_mod.is_some().to_string(),
            words: format!("{word} {name}"),
            set: None,
            added_mod,
        };
        Ok(Self {
            levels: vec![level(None, "without"), level(Some(path.into()), "with")],
            name: format!("with_{name}"),
        })
    }
}

/// Every combination of the axes' levels is a point. The last axis changes fastest.
pub(super) struct Design(pub Vec<Axis>);

/// Two points that differ on one axis alone, where `from` has its first level.
pub(super) struct Contrast {
    pub from: usize,
    pub to: usize,
    pub words: String,
}

impl Design {
    /// The number of points, or `None` on overflow.
    pub fn count(&self) -> Option<usize> {
        self.0.iter().try_fold(1usize, |count, axis| count.checked_mul(axis.levels.len()))
    }

    /// For each axis, the stride in points between its levels, and the index of this point's level.
    fn places(&self, point: usize) -> Vec<(usize, usize)> {
        let place = |stride: &mut usize, axis: &Axis| {
            let own = std::mem::replace(stride, *stride * axis.levels.len());
            Some((own, point / own % axis.levels.len()))
        };
        let mut places: Vec<_> = self.0.iter().rev().scan(1, place).collect();
        places.reverse();
        places
    }

    fn levels(&self, point: usize) -> impl Iterator<Item = &Level> {
        self.0.iter().zip(self.places(point)).map(|(axis, (_, place))| &axis.levels[place])
    }

    pub fn cells(&self, point: usize) -> Vec<String> {
        self.levels(point).map(|level| level.cell.clone()).collect()
    }

    pub fn start_at(&self, point: usize, mut start: Start) -> Start {
        for level in self.levels(point) {
            start.tuning.sets.extend(level.set.clone());
            start.tuning.mods.extend(level.added_mod.clone());
        }
        start
    }

    /// The contrasts that end at the point `to`.
    pub fn contrasts(&self, to: usize) -> impl Iterator<Item = Contrast> {
        let changed = self.places(to).into_iter().enumerate().filter(|(_, (_, place))| *place > 0);
        changed.map(move |(axis, (stride, place))| {
            let [first, own] = [0, place].map(|place| &self.0[axis].levels[place]);
            let change = if own.set.is_some() {
                format!("{} against {}", own.words, first.cell)
            } else {
                own.words.clone()
            };
            let others = self.levels(to).enumerate().filter(|(other, _)| *other != axis);
            let words = others.fold(change, |words, (_, level)| format!("{words}, {}", level.words));
            Contrast { from: to - stride * place, to, words }
        })
    }
}
