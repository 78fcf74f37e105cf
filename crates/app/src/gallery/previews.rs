//! Pictures of the user's own scenarios, mods and saves, drawn one at a time on a thread of their own.

use crate::App;
use crate::picture_renderer::PictureRenderer;
use crate::start::Start;
use crate::tuning::{Modding, parse_assignment};
use anyhow::Result;
use nullwell_model::{Epoch, Life};
use nullwell_scene::{Picture, Time, Viewport};
use nullwell_session::Opening;
use nullwell_ui::FrameInputs;
use std::collections::BTreeMap;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const SIZE: Viewport = Viewport { width: 384, height: 216, scale: 0.6 };
/// A new life is drawn this many steps after it has matter, or when `TIME_LIMIT` runs out.
const STEPS: u64 = 450;
const TIME_LIMIT: Duration = Duration::from_secs(3);
/// The level and the setting of the small life on which a mod is previewed.
const SMALL: (u32, &str) = (5, "matter.parcels=60000");

type Drawn = Result<Picture, String>;

pub(super) struct Previews {
    app: App,
    drawing: Option<(Opening, JoinHandle<Drawn>)>,
    drawn: BTreeMap<Opening, Drawn>,
}

impl Previews {
    pub fn new(app: App) -> Self {
        Self { app, drawing: None, drawn: BTreeMap::new() }
    }

    /// Drops the finished previews, whose files may have changed.
    pub fn forget(&mut self) {
        self.drawn.clear();
    }

    pub fn get(&mut self, opening: &Opening) -> Option<Drawn> {
        if let Some((drawn, thread)) = self.drawing.take_if(|(_, thread)| thread.is_finished()) {
            self.drawn.insert(drawn, thread.join().unwrap_or_else(|_| Err("It cannot be drawn.".into())));
        }
        if self.drawing.is_none() && !self.drawn.contains_key(opening) {
            let app = self.app.clone();
            let start = Start::from(opening);
            let thread = std::thread::spawn(move || {
                draw_in_own_pool(&app, start).map_err(|error| format!("{error:#}"))
            });
            self.drawing = Some((opening.clone(), thread));
        }
        self.drawn.remove(opening)
    }
}

/// Draws in a separate thread pool, so that no frame queues behind the preview.
fn draw_in_own_pool(app: &App, start: Start) -> Result<Picture> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(rayon::current_num_threads())
        .build()?
        .install(|| draw(app, start))
}

fn draw(app: &App, mut start: Start) -> Result<Picture> {
    if !start.tuning.mods.is_empty() {
        (start.seed, start.tuning.level, start.tuning.sets) =
            (Some(1), Some(SMALL.0), vec![parse_assignment(SMALL.1)?]);
    }
    let begun = Instant::now();
    let mut family = start.launch(app, Modding::Strict)?.family;
    let is_ready = |life: &Life, step| {
        life.epoch == Epoch::Source || life.epoch == Epoch::Physical && step >= life.physical_nova + STEPS
    };
    while !start.is_save() && begun.elapsed() < TIME_LIMIT {
        let timeline = family.timeline_mut();
        if is_ready(&timeline.snapshot().read(), timeline.snapshot().step()) {
            break;
        }
        timeline.step();
    }
    let snapshot = family.looks.over(family.timeline().snapshot());
    let (time, cameras) = (Time::at_step(snapshot.step()), [family.camera(); 2]);
    let frame_inputs = FrameInputs {
        futures: vec![snapshot],
        titles: None,
        caption: String::new(),
        cameras,
        time,
        pace: None,
    };
    Ok(PictureRenderer::default().picture(&frame_inputs, SIZE))
}
