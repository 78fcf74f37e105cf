//! Each train as a few round crests that spread and fade.

use crate::{Ripples, lifetime};
use nullwell_core::{Builder, Color};
use nullwell_model::Vector;
use nullwell_scene::{Drawing, Ink, Line, Scene, Shot, Size};
use std::f64::consts::TAU;

nullwell_core::settings! {
    /// How ripples look.
    pub struct RippleLook in "look.ripples" {
        /// The colour of ripples.
        color: Color = Color::hex(0x7fdcff);
        /// How many crests a train has.
        crests: u32 = 3 => range(0.0, 16.0);
        /// How many segments a crest has.
        segments: u32 = 96 => range(3.0, 512.0);
        /// The strength of a train that carries no energy.
        strength_base: f64 = 0.45 => range(0.0, 1.0);
        /// What a train's share k of the universe's mass adds to its strength, which is capped at 1.
        strength_gain: f64 = 6.0 => range(0.0, 1e6).slider(0.0, 100.0);
        /// The radius at which the first crest starts.
        first_radius: f64 = 0.5 => range(0.0, 1000.0).slider(0.0, 10.0).unit("cells");
        /// The minimum radius of a crest.
        least_radius: f64 = 0.3 => range(0.0, 1000.0).slider(0.0, 10.0).unit("cells");
        /// The gap between crests, as a share of the rows.
        spacing: f64 = 0.035 => range(0.0, 0.5).slider(0.0, 0.1);
        /// The width of a crest at zero strength.
        width_base: f64 = 0.5 => range(0.0, 20.0).slider(0.0, 4.0).unit("256ths of the rows");
        /// What full strength adds to the width.
        width_gain: f64 = 0.8 => range(0.0, 20.0).slider(0.0, 4.0).unit("256ths of the rows");
        /// The opacity of a new crest at zero strength.
        fade_base: f64 = 0.55 => range(0.0, 2.0);
        /// What full strength adds to the opacity.
        fade_gain: f64 = 0.45 => range(0.0, 2.0);
        /// A crest fades as the share of its life that is left, to this power.
        fade_power: f64 = 0.7 => range(0.0, 20.0).slider(0.0, 4.0);
        /// How much fainter each crest is than the one before, as a share of the first.
        crest_fade: f64 = 0.3 => range(0.0, 1.0);
        /// The most that a crest is stretched along columns to be round on the torus.
        most_aspect: f64 = 4.0 => range(0.01, 100.0).slider(0.5, 8.0);
    }
}

/// The width settings are in cells of a field with this many rows.
const REFERENCE_ROWS: f64 = 256.0;

pub(crate) fn register(builder: &mut Builder) {
    builder.settings::<RippleLook>().draw(paint);
}

fn paint(shot: &Shot, scene: &mut Scene) {
    let look = shot.snapshot.settings::<RippleLook>();
    let projection = scene.projection;
    let rows = projection.surface.torus.size().row;
    for train in &shot.snapshot.read::<Ripples>().running {
        let progress = ((shot.tempo() - train.start as f64) / lifetime(shot.snapshot)).clamp(0.0, 1.0);
        let strength = (look.strength_base + look.strength_gain * train.ripple.share).min(1.0);
        let width = (look.width_base + look.width_gain * strength) * rows / REFERENCE_ROWS;
        let width = Size::Units(width as f32 * projection.cell_size(train.ripple.row).x);
        let fade = (look.fade_base + look.fade_gain * strength) * (1.0 - progress).powf(look.fade_power);
        for crest in (0..look.crests).map(f64::from) {
            let radius = (look.first_radius + progress * rows / 2.0 - crest * look.spacing * rows)
                .max(look.least_radius);
            let place = |segment: u32| {
                let offset = Vector::at_angle(TAU * f64::from(segment) / f64::from(look.segments)) * radius;
                let cell = projection.cell_size(train.ripple.row + offset.row);
                let aspect = f64::from(cell.x / cell.y).min(look.most_aspect);
                Vector::new(train.ripple.row + offset.row, train.ripple.col + offset.col * aspect)
            };
            let ink = Ink::new(look.color, fade * (1.0 - look.crest_fade * crest).max(0.0));
            scene.lines.push(Line::new((0..=look.segments).map(place).collect(), width, ink));
        }
    }
}
