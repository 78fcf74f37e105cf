//! The click targets of galaxies.

use super::light::Light;
use crate::MatterSettings;
use nullwell_model::{Vector, Wells};
use nullwell_scene::{Scene, Shot, Target};

/// A galaxy's click target extends as far as matter of any species is this many times its mean density.
const EDGE_DENSITY: f32 = 3.0;
/// The density is tested at these multiples of `matter.galaxy_radius`.
const RADII: [f64; 4] = [1.5, 2.0, 2.5, 3.0];

pub(super) fn paint(shot: &Shot, light: &Light, settings: &MatterSettings, scene: &mut Scene) {
    let projection = scene.projection;
    for heart in shot.snapshot.read::<Wells>().born().filter(|well| well.heart) {
        let at = shot.advance(heart.at, heart.velocity);
        let is_bright = |radius: &f64| {
            let circle = (0..16)
                .map(|part| at + Vector::at_angle(f64::from(part) * std::f64::consts::FRAC_PI_8) * *radius);
            let sum: f32 =
                circle.map(|at| light.near.sample(projection.surface.torus.spot(at)).max_element()).sum();
            sum > 16.0 * EDGE_DENSITY
        };
        let radii = RADII.map(|radius| radius * settings.galaxy_radius).into_iter();
        let cells = radii.take_while(is_bright).last().unwrap_or(settings.galaxy_radius);
        let reach = cells as f32 * projection.cell_size(at.row).max_element();
        scene.targets.push(Target { id: heart.id.0, at, radius: 0.0, reach });
    }
}
