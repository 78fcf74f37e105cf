//! Light adds up, so none can show on white. A light theme is drawn with all its colours flipped, and the finished
//! picture is flipped back.

use crate::SurfaceLook;
use nullwell_core::settings::{Assignment, Kind};
use nullwell_core::{Color, Snapshot};

/// The snapshot with its colour settings flipped, if its theme is light.
pub(crate) fn of(snapshot: &Snapshot) -> Option<Snapshot> {
    if !snapshot.settings::<SurfaceLook>().color.is_light() {
        return None;
    }
    let settings = snapshot.all_settings();
    let colors = settings.iter().filter(|setting| setting.declaration.kind == Kind::Color);
    let flipped = colors.filter_map(|setting| {
        let color = Color::try_from(setting.value.as_str()?.to_owned()).ok()?;
        Some(Assignment::set(&setting.declaration.name, String::from(color.flipped()), &setting.source))
    });
    snapshot.with_edits(&flipped.collect::<Vec<_>>()).ok()
}
