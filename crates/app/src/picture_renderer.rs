//! Draws one future or two on the CPU, with their titles and captions, for pictures and films.

use crate::output::images::side_by_side;
use nullwell_core::Snapshot;
use nullwell_scene::{Picture, Scene, Shot, Viewport};
use nullwell_script::LookRules;
use nullwell_session::{differences, in_one_line};
use nullwell_ui::FrameInputs;

/// How long a film shows the caption for a change, in seconds.
const CHANGE_CAPTION_SECONDS: f64 = 3.0;

#[derive(Default)]
pub(crate) struct PictureRenderer {
    /// The look rules of each future.
    looks: [LookRules; 2],
    /// The universe in the film's last frame.
    last: Option<Snapshot>,
    /// The caption for the latest change, and the seconds for which it is still shown.
    change: (String, f64),
    /// The errors of mods' looks that failed and were left out.
    pub failures: Vec<String>,
}

impl PictureRenderer {
    /// Draws a still picture. Two futures share `size`. Any caption goes in a band along the bottom.
    pub fn picture(&mut self, frame_inputs: &FrameInputs, size: Viewport) -> Picture {
        self.draw(
            frame_inputs,
            size,
            (!frame_inputs.caption.is_empty()).then_some([&frame_inputs.caption, ""]),
        )
    }

    /// Draws a film's frame, `seconds` after the previous one. Its band also shows the Tempo, and each change of a
    /// setting or a mod as it is made.
    pub fn frame(&mut self, frame_inputs: &FrameInputs, size: Viewport, seconds: f64) -> Picture {
        let now = &frame_inputs.futures[0];
        let before = self.last.replace(now.clone()).filter(|before| before.seed() == now.seed());
        let changes = before
            .filter(|_| frame_inputs.titles.is_none())
            .map(|before| differences(now, &before))
            .unwrap_or_default();
        self.change.1 -= seconds;
        if !changes.is_empty() {
            self.change = (format!("Now {}", in_one_line(changes)), CHANGE_CAPTION_SECONDS);
        }
        let caption = if self.change.1 > 0.0 { self.change.0.clone() } else { frame_inputs.caption.clone() };
        self.draw(frame_inputs, size, Some([&caption, &format!("Tempo {}", now.step())]))
    }

    fn draw(&mut self, frame_inputs: &FrameInputs, size: Viewport, band: Option<[&str; 2]>) -> Picture {
        let band_height = band.map_or(0, |_| (size.height / 16).max(26).min(size.height / 2));
        let count = frame_inputs.futures.len() as u32;
        let height = size.height - band_height;
        let mut scenes = Vec::new();
        for (place, (snapshot, looks)) in frame_inputs.futures.iter().zip(&mut self.looks).enumerate() {
            let viewport = Viewport { width: (size.width + place as u32) / count, height, ..size };
            let camera = frame_inputs.cameras[place];
            let time = frame_inputs.time;
            let mut scene = Scene::compose(&Shot {
                camera,
                time,
                ..Shot::new(snapshot, looks.rules(snapshot), viewport)
            });
            self.failures.extend(looks.take_failures().into_iter().map(|failed| failed.message));
            frame_inputs.titles.iter().for_each(|titles| scene.add_title(&titles[place], place));
            scenes.push(scene);
        }
        let mut picture = side_by_side(&scenes);
        band.inspect(|[caption, aside]| {
            nullwell_render_soft::add_band(&mut picture, band_height, caption, aside)
        });
        picture
    }
}
