//! The proto layer: a violet core in a magenta ring, in a pulsing glow.

use crate::{Proto, Protos};
use nullwell_core::{Builder, Color};
use nullwell_model::{Census, Constants, Epoch, Life};
use nullwell_scene::*;
use std::f64::consts::TAU;

nullwell_core::settings! {
    /// How Proto Wells look.
    pub struct ProtoLook in "look.protos" {
        /// A proto's core is this many times its mark (PROTO_K).
        scale: f64 = 2.2 => range(0.0, 50.0).slider(0.5, 6.0);
        /// The multiplier used instead of `scale` in a narrow window.
        narrow_scale: f64 = 3.4 => range(0.0, 50.0).slider(0.5, 6.0);
        /// A window is narrow under this width.
        narrow_under: f64 = 700.0 => range(0.0, 100_000.0).slider(0.0, 2000.0).unit("points");
        /// The minimum width of a proto on screen.
        least: f64 = 3.0 => range(0.0, 100.0).slider(0.0, 20.0).unit("points");
        /// The radius of the ring.
        ring_radius: f64 = 1.9 => range(0.0, 10.0).slider(1.0, 3.0).unit("core radii");
        /// The width of the ring.
        ring_width: f64 = 0.18 => range(0.0, 2.0).unit("core radii");
        /// The minimum width of the ring, as a share of the proto's whole radius.
        ring_least_width: f64 = 0.06 => range(0.0, 1.0);
        /// The minimum of a proto's whole radius.
        extent: f64 = 2.2 => range(0.1, 10.0).unit("core radii");
        /// The width of the glow at zero mass.
        glow_base: f64 = 0.05 => range(0.0, 1.0).slider(0.0, 0.3).unit("scene units");
        /// What each doubling of 1 + mass adds to the glow's width.
        glow_growth: f64 = 0.006 => range(0.0, 0.1).slider(0.0, 0.03).unit("scene units");
        /// How often the glow breathes.
        breath_rate: f64 = 0.8 => range(0.0, 30.0).slider(0.0, 4.0).unit("a second");
        /// How much the glow swells from smallest to largest, as a share of its mean.
        breath_depth: f64 = 0.4 => range(0.0, 2.0);
        /// The phase difference between protos with consecutive ids.
        breath_offset: f64 = 0.618 => range(0.0, 1.0).unit("breaths");
        /// How long a proto flares as it forms, and fades as it fails.
        flare_duration: f64 = 0.6 => range(0.0, 10.0).slider(0.0, 3.0).unit("seconds");
        /// The colour of the core.
        core_color: Color = Color::hex(0x9b4dff);
        /// The colour of the ring, and of the glow's edge.
        ring_color: Color = Color::hex(0xff3df0);
        /// The colour of the glow's middle.
        glow_color: Color = Color::hex(0xffffff);
    }
}

pub(crate) fn register(builder: &mut Builder) {
    builder.settings::<ProtoLook>().draw(paint);
}

fn paint(shot: &Shot, scene: &mut Scene) {
    let snapshot = shot.snapshot;
    let look = snapshot.settings::<ProtoLook>();
    let common = snapshot.settings();
    let constants = snapshot.settings();
    let standing = &snapshot.read::<Protos>().standing;
    for proto in standing {
        look.paint(proto, shot, &common, &constants, scene);
    }
    if snapshot.read::<Life>().epoch == Epoch::Proto {
        let count = snapshot.read::<Census>().compare(standing.len(), snapshot.level());
        scene
            .readouts
            .push(Readout { text: format!("Proto Wells: {count}"), tooltip: Census::TOOLTIP.into() });
    }
}

impl ProtoLook {
    fn paint(&self, proto: &Proto, shot: &Shot, common: &Look, constants: &Constants, scene: &mut Scene) {
        let projection = scene.projection;
        let at = proto.at;
        let shrink = f64::from(scene.mark_scale);
        let horizon = constants.horizon(proto.mass) * f64::from(projection.surface.cell_width());
        let is_narrow = f64::from(shot.viewport.size().x / shot.viewport.scale) < self.narrow_under;
        let core = (common.mark(proto.mass) * shrink).max(horizon)
            * if is_narrow { self.narrow_scale } else { self.scale };
        let phase = (self.breath_offset * proto.id.0 as f64).fract();
        let breath = 0.5 * (TAU * (self.breath_rate * shot.time.seconds + phase)).sin();
        let glow = (self.glow_base + self.glow_growth * common.doublings(proto.mass))
            * (1.0 + self.breath_depth * breath)
            * shrink;
        let half = (self.extent * core).max(glow / 2.0);
        let points_across = 2.0 * half * f64::from(projection.project(at).scale / shot.viewport.scale);
        let units = |length: f64| (length * (self.least / points_across.max(1e-9)).max(1.0)) as f32;

        let elapsed = |seconds: f64| (seconds / self.flare_duration.max(1e-9)).clamp(0.0, 1.0);
        let opacity = proto.fails.map_or(1.0, |step| elapsed(-shot.age(step)));
        let sprite = |radius: f64, color, strength: f64, profile| Sprite {
            at,
            radius: Size::Units(units(radius)),
            ink: Ink::new(color, strength * opacity),
            profile,
        };
        scene.sprites.extend([
            sprite(core, self.core_color, 1.0, Profile::Ball),
            sprite(glow / 2.0, self.ring_color, 2.0, Profile::Glow),
            sprite(glow / 3.0, self.glow_color, 1.1 + breath, Profile::Glow),
        ]);
        let flare = 1.0 - elapsed(shot.age(proto.forms));
        if flare > 0.0 {
            scene.sprites.push(sprite(6.0 * half, self.glow_color, 1.5 * flare, Profile::Flare));
        }
        if common.rings {
            let width = Size::Units(units((self.ring_least_width * half).max(self.ring_width * core)));
            let radius = Size::Units(units(self.ring_radius * core));
            let ink = Ink::new(self.ring_color, opacity);
            scene.rings.push(Ring { at, radius, width, ink, orientation: Orientation::Upright });
        }
        scene.targets.push(Target { id: proto.id.0, at, radius: units(half), reach: units(half) });
        if common.labels {
            let text = format!("{} data well · {}", proto.id.0, projection.describe_place(at));
            let precedence = if shot.selected == Some(proto.id.0) { 0 } else { proto.id.0 as u32 };
            scene.labels.push(Label { at, text, color: self.glow_color, clearance: units(half), precedence });
        }
    }
}
