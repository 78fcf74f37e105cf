//! Picking a target with the pointer, and highlighting the selected one.

use crate::{Ink, Line, Look, Orientation, Ring, Scene, Shot, Size, Target};
use glam::Vec2;

/// However small a target is, a click within this many points selects it.
const MIN_REACH: f32 = 10.0;

impl Scene {
    /// The id of the nearest target within reach of a pixel, of those that the torus does not hide.
    pub fn pick(&self, pixel: Vec2) -> Option<u64> {
        let within_reach = self.targets.iter().filter_map(|target| {
            let projected = self.projection.project(target.at);
            let reach = (target.reach * projected.scale).max(MIN_REACH * self.projection.viewport.scale);
            let distance = projected.pixel.distance(pixel);
            (distance <= reach && !self.projection.hides(target.at)).then_some((distance, target.id))
        });
        within_reach.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// The target with this id, if it still exists. Of several, the one with the largest radius.
    pub fn target(&self, id: u64) -> Option<&Target> {
        self.targets.iter().filter(|target| target.id == id).max_by(|a, b| a.radius.total_cmp(&b.radius))
    }
}

pub(crate) fn paint(shot: &Shot, scene: &mut Scene) {
    let Some(&Target { at, radius, .. }) = shot.selected.and_then(|id| scene.target(id)) else { return };
    let ink = Ink::new(shot.snapshot.settings::<Look>().selection, 0.9);
    let path = shot.trail.iter().copied().chain([at]).collect();
    scene.lines.push(Line { path, width: Size::Points(2.0), ink, fades: true });

    let points = radius * scene.projection.project(at).scale / shot.viewport.scale;
    let ink = Ink { opacity: if scene.projection.hides(at) { 0.4 } else { ink.opacity }, ..ink };
    let radius = Size::Points((1.3 * points + 6.0).max(16.0));
    scene.rings.push(Ring { at, radius, width: Size::Points(1.5), ink, orientation: Orientation::Screen });
}
