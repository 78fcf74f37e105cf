//! One frame of Nullwell as plain data. It knows no wells and no graphics library.
//!
//! A plugin adds a painter with [`Drawing::draw`]. [`Scene::compose`] runs the painters on a [`Shot`]:
//! a snapshot, the time and a [`Camera`]. A [`Renderer`] shows the scene, most simply by rasterising
//! the [`Triangles`] of [`Scene::lower`], and gives back raw [`Input`]. The scene's [`Projection`]
//! turns pixels into places and moves the camera. [`Looks`] must be among the plugins.
//!
//! ```
//! use nullwell_core::{Result, Rules, Simulation};
//! use nullwell_scene::{Button, Camera, Cursor, Gesture, Renderer, Scene, Shot, Time};
//!
//! fn play(simulation: &mut Simulation, renderer: &mut dyn Renderer) -> Result {
//!     let mut camera = Camera::default();
//!     let mut selected = None;
//!     let rules = Rules::default();
//!     loop {
//!         let input = renderer.input()?;
//!         if input.closed {
//!             return Ok(());
//!         }
//!         simulation.step();
//!         let snapshot = simulation.snapshot();
//!         let time = Time::at_step(snapshot.step());
//!         let viewport = input.viewport;
//!         let shot = Shot { snapshot, rules: &rules, time, camera, viewport, selected, trail: &[] };
//!         let scene = Scene::compose(&shot);
//!         let hovered = input.pointer.and_then(|pixel| scene.pick(pixel));
//!         for gesture in input.gestures {
//!             match gesture {
//!                 Gesture::Press(Button::Primary, _) => selected = hovered,
//!                 Gesture::Wheel(notches, at) => camera.zoom_at(&scene.projection, at, 1.2f32.powf(notches)),
//!                 _ => {}
//!             }
//!         }
//!         renderer.set_cursor(if hovered.is_some() { Cursor::Finger } else { Cursor::Arrow });
//!         renderer.show(&scene)?;
//!     }
//! }
//! ```

mod backdrop;
mod camera;
mod chart;
mod framing;
mod labels;
mod legend;
mod lens;
mod lower;
mod map;
mod mark;
mod nebula;
mod negative;
mod overlay;
pub mod palette;
mod panel;
mod primitives;
mod projection;
mod renderer;
mod scene;
mod screen;
mod selection;
mod settings;
mod shot;
mod skin;
mod surface;
mod titles;
mod trace;

pub use camera::{Camera, View};
pub use chart::{Axis, Chart, ChartReader, ChartRows};
#[cfg(feature = "egui")]
pub use egui;
pub use framing::{Framing, FramingRule};
pub use glam::{Vec2, Vec3, Vec3A};
pub use labels::{Caption, Label};
pub use legend::{Legend, Ramp};
pub use lens::Lens;
pub use lower::{Batch, Texture, Triangles, Vertex};
pub use map::{Map, MapKind};
pub use mark::{Mark, MarkShape};
pub use nebula::Nebula;
pub use overlay::{Overlay, OverlayTime};
pub use panel::{Panel, PanelRow, PanelRule};
pub use primitives::*;
pub use projection::{Projected, Projection, Viewport, Visibility};
pub use renderer::{Button, Cursor, Gesture, Input, Key, Picture, Renderer};
pub use scene::Scene;
pub use screen::{Align, Figure, Screen, Words};
pub use settings::{Look, SurfaceLook};
pub use shot::{Shot, Time};
pub use skin::Skin;
pub use surface::Surface;
pub use trace::Tracer;

use nullwell_core::{Builder, Plugin};

/// The scene's own settings and rules, as a plugin.
pub struct Looks;

impl Plugin for Looks {
    fn name(&self) -> &'static str {
        "looks"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<Look>().settings::<SurfaceLook>();
        builder.rule::<Overlay>().rule::<PanelRule>().rule::<FramingRule>();
    }
}

struct Painter(fn(&Shot, &mut Scene));

struct Growth(fn(&Shot) -> f64);

/// How a plugin takes part in the picture.
pub trait Drawing {
    /// Registers `paint` to add to every scene.
    fn draw(&mut self, paint: fn(&Shot, &mut Scene)) -> &mut Self;

    /// Registers `scale`, which gives how far the torus has grown, where 1 is full size.
    fn grow(&mut self, scale: fn(&Shot) -> f64) -> &mut Self;
}

impl Drawing for Builder {
    fn draw(&mut self, paint: fn(&Shot, &mut Scene)) -> &mut Self {
        self.provide(Painter(paint))
    }

    fn grow(&mut self, scale: fn(&Shot) -> f64) -> &mut Self {
        self.provide(Growth(scale))
    }
}
