//! The two novas: a flash, and a shock that runs round the skin.

use super::FieldLook;
use nullwell_core::Color;
use nullwell_model::Life;
use nullwell_scene::{Camera, Flash, Ink, Profile, Scene, Shot, Skin, Vec2, Vec3A};

/// A nova that is still visible.
pub(super) struct Nova {
    color: Color,
    /// From 0 at the start to 1 at the end.
    progress: f64,
}

pub(super) fn active(shot: &Shot, look: &FieldLook) -> Vec<Nova> {
    let life = shot.snapshot.read::<Life>();
    let skipped = life.data_nova == life.physical_nova;
    [(life.data_nova, look.data_nova_color), (life.physical_nova, look.physical_nova_color)]
        .into_iter()
        .filter(|(step, _)| !skipped && *step <= life.end)
        .map(|(step, color)| Nova { color, progress: shot.age(step) / look.nova_duration })
        .filter(|nova| (0.0..1.0).contains(&nova.progress))
        .collect()
}

impl Nova {
    /// The nova's intensity, falling from 1 to 0.
    pub fn heat(&self) -> f64 {
        (1.0 - self.progress).powi(3)
    }

    pub fn paint(&self, scene: &mut Scene) {
        // The flash shrinks to a point, because fading alone would make its colour muddy.
        let heat = self.heat();
        let size = self.heat() as f32;
        let flash = |radii: Vec2, color, opacity: f64, profile| Flash {
            radii,
            ink: Ink::new(color, opacity),
            profile,
        };
        scene.flashes.push(flash(Vec2::splat(1.3 * size), self.color, 1.1, Profile::Glow));
        // The flare sits in the torus's hole. Close up, it would hide whatever is being looked at.
        if scene.projection.zoom < Camera::CLOSE_UP / 2.0 {
            scene.flashes.push(flash(
                Vec2::splat(0.7 * size.sqrt()),
                Color::hex(0xffffff),
                1.8,
                Profile::Flare,
            ));
            scene.flashes.push(flash(
                Vec2::new(1.8 * size.sqrt(), 0.05 * size),
                self.color,
                1.6,
                Profile::Glow,
            ));
        }
        let blend =
            |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * heat.cbrt()) as u8;
        let color =
            Color(std::array::from_fn(|channel| blend(scene.rim.color.0[channel], self.color.0[channel])));
        scene.rim = Ink { color, opacity: scene.rim.opacity + 1.2 * heat as f32 };

        // The shock starts at the inner equator and converges on the outer one.
        let light = Ink::new(self.color, 1.3 * (1.0 - self.progress.powi(2))).light();
        let front = 0.1 + 1.3 * self.progress as f32;
        let rows: Vec<Vec3A> = (0..Skin::SHAPE.rows)
            .map(|row| {
                let behind = front - (1.0 - (2.0 * row as f32 / Skin::SHAPE.rows as f32 - 1.0).abs());
                let shock = if behind < 0.0 { (70.0 * behind).exp() } else { (-24.0 * behind).exp() };
                light * (0.6 * shock + 0.02 * size * size) + 0.25 * light.max_element() * shock.powi(4)
            })
            .collect();
        scene.skin.add(|[row, _]| rows[row as usize]);
    }
}
