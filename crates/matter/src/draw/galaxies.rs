//! The arms of galaxies, and clicks on them.
//!
//! A parcel stands for far more than one star, so a galaxy's few hundred cannot show arms. Those are a
//! picture: they take their size from the matter round the heart, and their strength from its gas.

use super::glow::Density;
use super::{MatterLook, lot};
use crate::MatterSettings;
use glam::Vec2;
use nullwell_model::{Vector, Well, Wells};
use nullwell_scene::{Disk, Ink, Point, Profile, Scene, Shot, Size, Spiral, Sprite, Target};
use std::f32::consts::TAU;

/// Only so many of the heaviest hearts have arms.
const MOST_SPIRALS: usize = 200;
/// The most specks of light that stand in one galaxy's arms.
const MOST_SPECKS: f32 = 2500.0;

/// The share of the arms' radius that is bright enough for a click to mean the galaxy.
const ARMS_THAT_PICK: f32 = 0.8;

pub(super) fn paint(
    shot: &Shot,
    density: &Density,
    look: &MatterLook,
    settings: &MatterSettings,
    scene: &mut Scene,
) {
    let (wells, projection) = (shot.snapshot.read::<Wells>(), scene.projection);
    let mut hearts: Vec<_> = wells.iter().filter(|well| well.heart).collect();
    for heart in hearts.iter().filter(|heart| !heart.is_site()) {
        let at = shot.advance(heart.at, heart.velocity);
        let reach = settings.galaxy_radius as f32 * projection.cell_size(at.row).max_element();
        scene.targets.push(Target { id: heart.id.0, at, radius: 0.0, reach });
    }

    hearts.sort_by(|a, b| b.mass.total_cmp(&a.mass));
    hearts.truncate(if look.arms > 0.0 { MOST_SPIRALS } else { 0 });
    let torus = projection.surface.torus;
    for (index, heart) in hearts.iter().enumerate() {
        // Arms grow as a galaxy forms, and are torn away as it falls into a greater one.
        let apart =
            hearts[..index].iter().map(|other| torus.distance(heart.at, other.at)).fold(f64::MAX, f64::min);
        let whole = (apart / settings.galaxy_radius - 1.0)
            .min(heart.galaxy / settings.galaxy_mass - 1.0)
            .clamp(0.0, 1.0);
        let at = shot.advance(heart.at, heart.velocity);
        let around = density.wide.sample(torus.spot(at));
        let (matter, gas) = (around.element_sum(), around.x + around.y);
        let cells = settings.galaxy_radius as f32
            * (1.45 * matter.max(0.0).powf(0.24)).min(3.1)
            * scene.mark_scale.max(0.3).powf(0.42);
        let strength = look.arms * whole.sqrt() * f64::from(0.75 + 0.25 * gas / (gas + 0.3 * matter + 1e-6));
        let disk = spiral(heart, at, cells * projection.surface.cell_width(), strength, shot, look);
        if strength > 0.0 && projection.project(at).facing > -0.1 {
            specks(heart, &disk, look, scene);
            let reach = ARMS_THAT_PICK * disk.radius * whole as f32;
            scene.targets.extend((!heart.is_site()).then_some(Target {
                id: heart.id.0,
                at,
                radius: 0.0,
                reach,
            }));
            // From very close the arms' smooth light would be a fog.
            let dim =
                |ink: Ink| Ink { opacity: ink.opacity * (3.0 * scene.mark_scale).min(1.0).powf(0.8), ..ink };
            let (radius, ink) = (Size::Units(0.42 * disk.radius), dim(disk.inner));
            scene.sprites.push(Sprite { at, radius, ink, profile: Profile::Glow });
            scene.disks.push(Disk { inner: dim(disk.inner), outer: dim(disk.outer), ..disk });
        }
    }
}

fn spiral(heart: &Well, at: Vector, radius: f32, strength: f64, shot: &Shot, look: &MatterLook) -> Disk {
    let chance = |draw: u32| lot((heart.id.0 as u32).wrapping_mul(8).wrapping_add(draw));
    let arms = if chance(1) < 0.75 { 2.0 } else { 3.0 };
    let winding = arms * (2.0 + 1.2 * chance(2));
    Disk {
        at,
        radius,
        turn: (look.arm_turn * shot.age(0)).to_radians().rem_euclid(TAU.into()) as f32 + TAU * chance(3),
        mirrored: chance(4) < 0.5,
        spiral: Spiral { arms, winding, contrast: 0.88, clear: 0.0, edge: 0.12, falloff: 0.7, detail: 96 },
        inner: Ink::new(look.old_color, 0.95 * strength),
        outer: Ink::new(look.young_color, 0.86 * strength),
        cover: 0.0,
    }
}

/// Clusters of young stars and knots of gas along the arms. Coming closer adds more.
fn specks(heart: &Well, disk: &Disk, look: &MatterLook, scene: &mut Scene) {
    let (projection, seen) = (scene.projection, scene.projection.project(disk.at));
    if !projection.viewport.holds(seen.pixel, 1.5 * disk.radius * seen.scale) {
        return;
    }
    let points = disk.radius * seen.scale / projection.viewport.scale;
    let (count, cells) =
        ((0.14 * points * points).min(MOST_SPECKS), disk.radius / projection.cell_size(disk.at.row));
    let lights = [disk.outer, Ink { color: look.dense_gas_color, ..disk.outer }].map(Ink::light);
    scene.points.extend((0..count.ceil() as u32).map(|speck| {
        let chance =
            |draw: u32| lot((heart.id.0 as u32).wrapping_mul(0x1_0001).wrapping_add(8 * speck + draw));
        let (out, Spiral { arms, winding, .. }) = (0.14 + 0.86 * chance(0).powf(1.2), disk.spiral);
        let stray = (chance(1) - chance(2)) * (0.9 + 3.0 * chance(3).powi(3));
        let angle = disk.turn + (TAU * (speck as f32 % arms) + stray - winding * out.ln()) / arms;
        let way = Vec2::from_angle(if disk.mirrored { -angle } else { angle }) * out;
        let (brilliance, is_gas) = (chance(4).powi(8), chance(5) < 0.14);
        let strength = (0.45 + 3.0 * brilliance) * (1.1 - out) * (count - speck as f32).min(1.0);
        Point {
            at: disk.at + Vector::new((way.y * cells.x).into(), (way.x * cells.y).into()),
            streak: Vec2::ZERO,
            radius: look.star_size as f32
                * (0.75 + (points / 200.0).min(0.6) + 0.7 * brilliance + 0.5 * f32::from(is_gas)),
            light: lights[usize::from(is_gas)] * (0.85 * strength),
        }
    }));
}
