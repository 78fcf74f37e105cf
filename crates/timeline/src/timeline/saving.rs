//! Converts a timeline to plain data, and back.

use super::Timeline;
use crate::format1::RANGES;
use crate::{Branch, Moment, Root, Saved};
use nullwell_core::settings::Settings;
use nullwell_core::{Error, Result, Snapshot, Stored, Value, ensure};
use std::rc::Rc;

/// A way in which a loaded universe differs from what was saved.
#[derive(Clone, Debug, PartialEq)]
pub enum Caveat {
    /// The universe was saved under other rules, so exact history starts at the loaded moment. The text says how they
    /// differ, and completes "saved … ".
    OtherRules(String),
    /// The save sets this setting, which no longer does anything.
    Retired(String),
    /// This setting could not keep its value, and now has this one.
    Changed(String, Value),
}

impl Timeline {
    /// The present and its history, ready to encode. This is cheap, since the states are shared.
    pub fn save(&self) -> Saved<Snapshot> {
        self.save_keeping(self.kept.clone())
    }

    /// Like [`save`](Self::save) after [keeping](Self::keep) a copy's branch, or `None` if that would not be kept.
    pub fn save_with(&self, other: &Self) -> Option<Saved<Snapshot>> {
        self.kept_with(other).map(|kept| self.save_keeping(kept))
    }

    fn save_keeping(&self, kept: Vec<Branch>) -> Saved<Snapshot> {
        let branch = self.branch_with_last();
        let present =
            branch.last.clone().filter(|_| self.is_at_end()).unwrap_or_else(|| self.shared_present());
        let mut moments = vec![present];
        let mut number = |branch: Branch| {
            let numbered = branch.convert(|moment| {
                Ok(moments.iter().position(|known| Rc::ptr_eq(known, &moment)).unwrap_or_else(|| {
                    moments.push(moment);
                    moments.len() - 1
                }))
            });
            numbered.expect("any moment can be numbered")
        };
        let branch = number(branch);
        let kept = kept.into_iter().map(number).collect();
        Saved { moments: moments.into_iter().map(Rc::unwrap_or_clone).collect(), branch, kept }
    }

    /// Goes to a saved moment, with its history. The timeline must be new, with the saved seed and level.
    pub fn load(&mut self, saved: Saved) -> Result<Vec<Caveat>> {
        let Saved { moments, branch, kept } = saved;
        let stored = &moments.first().ok_or_else(|| Error::new("it holds no state"))?.state;
        let other_rules = self.snapshot().rules_differ_from(stored);
        let recorded = stored.resolved.clone();
        let decode = |Moment::<Stored> { state, commands }| {
            Ok(Rc::new(Moment { state: self.snapshot().clone().filled_with(state, &RANGES)?, commands }))
        };
        let moments = moments.into_iter().map(decode).collect::<Result<Vec<_>>>()?;
        let present = &moments[0];

        let mut branch = link(branch, &moments, Some(present))?;
        let mut kept = kept.into_iter().map(|kept| link(kept, &moments, None)).collect::<Result<Vec<_>>>()?;
        if other_rules.is_some() {
            let step = present.step();
            if (step, present.commands) != (branch.end, branch.log.len()) {
                kept.push(Branch { left_at: Some(step), ..branch.clone() });
            }
            for kept in &mut kept {
                kept.loaded.clear();
                kept.drop_history_before(0, 0);
            }
            branch.cut(step, present.commands);
            branch.drop_history_before(0, 0);
        }
        self.origin.state = self.snapshot().clone().with_defaults_of(&present.state)?;
        (self.branch, self.kept) = (branch, kept);
        self.restore(Moment::clone(present));

        let settings = self.snapshot().all_settings();
        let changed = recorded.into_iter().filter_map(|(name, recorded)| {
            let now = &settings.get(&name).ok()?.value;
            (recorded.value? != *now && !settings.is_retired(&name))
                .then(|| Caveat::Changed(name, now.clone()))
        });
        let retired = other_rules.iter().flat_map(|_| retired_and_set(&settings));
        Ok(other_rules.clone().map(Caveat::OtherRules).into_iter().chain(retired).chain(changed).collect())
    }
}

/// Resolves a saved branch's moments from their indices, and checks that they all lie on the branch, in order.
fn link(branch: Branch<usize>, moments: &[Rc<Moment>], present: Option<&Rc<Moment>>) -> Result<Branch> {
    const INCONSISTENT: &str = "its log does not lead to its state";
    let mut branch =
        branch.convert(|number| moments.get(number).cloned().ok_or_else(|| Error::new(INCONSISTENT)))?;
    branch.loaded = present.into_iter().chain(&branch.last).cloned().collect();
    branch.loaded.dedup_by(|a, b| Rc::ptr_eq(a, b));

    let is_on_branch = |moment: &Rc<Moment>| {
        let earlier = branch.log.partition_point(|logged| logged.step < moment.step());
        moment.step() <= branch.end
            && (earlier..=branch.commands_until(moment.step())).contains(&moment.commands)
    };
    let is_valid = branch.end <= u32::MAX.into()
        && branch.log.iter().map(|logged| logged.step).chain([branch.end]).is_sorted()
        && branch.moments().all(is_on_branch)
        && branch.moments().is_sorted_by_key(|moment| (moment.step(), moment.commands))
        && branch
            .last
            .as_ref()
            .is_none_or(|last| (last.step(), last.commands) == (branch.end, branch.log.len()))
        && !(matches!(branch.root, Root::Lost) && present.is_some());
    ensure(is_valid, INCONSISTENT)?;
    branch.mark_unchecked();
    Ok(branch)
}

fn retired_and_set(settings: &Settings) -> impl Iterator<Item = Caveat> {
    let set = settings.iter().filter(|setting| setting.source != "default");
    set.map(|setting| &setting.declaration.name)
        .filter(|name| settings.is_retired(name))
        .cloned()
        .map(Caveat::Retired)
}
