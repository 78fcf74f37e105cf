//! Draws each visible well: a core, a ring, and perhaps a disk, a glow and jets.

mod card;
mod marks;
mod settings;
mod style;

pub use card::CardRule;
pub use settings::{DiskLook, HoopLook, ShineLook, WellLook};
pub use style::{Sighting, StyleRule, WellStyle};

use marks::Marks;
use nullwell_core::{Builder, Snapshot};
use nullwell_model::{Activity, Census, Epoch, Life, Thresholds, WellKind, Wells};
use nullwell_scene::{Drawing, Readout, Scene, Shot};

/// Only this many of the heaviest wells act as lenses.
const MAX_LENSES: u32 = 8;

pub(crate) fn register(builder: &mut Builder) {
    builder.settings::<WellLook>().settings::<DiskLook>().settings::<ShineLook>().settings::<HoopLook>();
    builder.rule::<StyleRule>().draw(paint).rule::<CardRule>().draw(card::paint);
}

fn paint(shot: &Shot, scene: &mut Scene) {
    let snapshot = shot.snapshot;
    let wells = snapshot.read::<Wells>();
    let thresholds = snapshot.settings::<Thresholds>();
    let look = snapshot.settings::<WellLook>();
    let marks = Marks::new(shot);
    let rule = shot.rules.get::<StyleRule>(snapshot);
    let heaviest = wells.born().map(|well| thresholds.own_mass(well)).fold(0.0, f64::max);
    let of_kind = |kind| wells.iter().filter(move |well| well.kind == kind);
    for well in of_kind(WellKind::Well).chain(of_kind(WellKind::Stellar)) {
        let activity = thresholds.activity(well);
        let sighting = Sighting {
            well: well.into(),
            feeding: activity != Activity::Dark,
            heavy: thresholds.own_mass(well) >= look.heavy_from * heaviest,
            in_galaxy: well.galaxy > 0.0,
            placed: well.placed,
            selected: shot.selected == Some(well.id.0),
        };
        if look.lensing && sighting.heavy && well.rank <= MAX_LENSES {
            scene.lenses.extend(marks.lens(well, &scene.projection));
        }
        marks.paint(well, activity, rule.apply(&sighting, |sighting| look.style(sighting)), scene);
    }
    scene.readouts.extend(readout(
        snapshot,
        of_kind(WellKind::Well).count(),
        of_kind(WellKind::Site).count(),
    ));
}

/// The count of wells. `None` before the first census, and in the proto epoch, which has its own readout.
fn readout(snapshot: &Snapshot, wells: usize, sites: usize) -> Option<Readout> {
    let census = snapshot.read::<Census>();
    let waiting = if sites > 0 { format!(" · {sites} sites waiting") } else { String::new() };
    (census.law > 0.0 && snapshot.read::<Life>().epoch != Epoch::Proto).then(|| Readout {
        text: format!("Wells: {}{waiting}", census.compare(wells, snapshot.level())),
        tooltip: Census::TOOLTIP.into(),
    })
}
