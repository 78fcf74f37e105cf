//! Draws the data layer: the torus's growth, paint, fronts, the web, the novas and the Void.

mod fronts;
mod novas;
mod web;

use crate::Void;
use nullwell_core::{Builder, Color};
use nullwell_model::{Epoch, Life};
use nullwell_scene::{Drawing, Readout, Scene, Shot};

nullwell_core::settings! {
    /// How the data layer looks.
    pub struct FieldLook in "look.field" {
        /// The tube's scale at the first pulse. It grows to 1 by the Data Nova.
        first_scale: f64 = 0.7 => range(0.05, 1.0);
        /// The colour of paint.
        paint_color: Color = Color::hex(0xfff1c9);
        /// The colour of some fronts.
        front_color: Color = Color::hex(0x28c8ff);
        /// The colour of other fronts. Each stroke's front has its own blend of the two.
        front_other_color: Color = Color::hex(0xff40d0);
        /// The strength of the glow that trails a front.
        wake: f64 = 0.8 => range(0.0, 4.0).slider(0.0, 1.5);
        /// The colour of the web.
        web_color: Color = Color::hex(0x9fdcff);
        /// The width of the web's lines.
        web_width: f64 = 1.3 => range(0.0, 20.0).slider(0.5, 4.0).unit("points");
        /// The colour of the haze along the web.
        haze_color: Color = Color::hex(0x1f7dff);
        /// The colour that drifts through that haze.
        haze_other_color: Color = Color::hex(0xa040ff);
        /// How strongly the web still shows once matter has appeared.
        afterglow: f64 = 0.17 => range(0.0, 1.0);
        /// The colour of the Data Nova.
        data_nova_color: Color = Color::hex(0xc06bff);
        /// The colour of the Physical Nova.
        physical_nova_color: Color = Color::hex(0xffa23e);
        /// How long a nova takes to die down.
        nova_duration: f64 = 3.0 => range(0.0, 60.0).slider(0.0, 10.0).unit("seconds");
    }
}

pub(crate) fn register(builder: &mut Builder) {
    builder.settings::<FieldLook>().grow(scale).draw(paint);
}

fn scale(shot: &Shot) -> f64 {
    let life = shot.snapshot.read::<Life>();
    let first = shot.snapshot.settings::<FieldLook>().first_scale;
    let remaining =
        if life.epoch == Epoch::Data { 1.0 - shot.tempo() / life.data_nova.max(1) as f64 } else { 0.0 };
    1.0 - (1.0 - first) * remaining.max(0.0).powi(2)
}

fn paint(shot: &Shot, scene: &mut Scene) {
    let look = shot.snapshot.settings::<FieldLook>();
    let void = shot.snapshot.read::<Void>();
    let novas = novas::active(shot, &look);
    novas.iter().for_each(|nova| nova.paint(scene));
    web::paint(shot, &look, novas.iter().map(novas::Nova::heat).sum(), scene);
    fronts::paint(shot, &look, scene);
    scene.readouts.push(Readout {
        text: format!("Void: {} in · {} out", void.folded, void.strings),
        tooltip: "The void's ledger: cells folded or collapsed into it, strings drawn out of it".into(),
    });
}
