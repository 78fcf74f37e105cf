//! A frame of a running life, up to its triangles, with each panel open.

use crate::support::milliseconds;
use crate::{Timings, open};
use anyhow::{Context as _, Result};
use nullwell::core::Configure;
use nullwell::scene::egui::{self, Context, Event, Pos2, RawInput, Rect, Shape, vec2};
use nullwell::scene::{Gesture, Input, Key, MapKind, Scene, Viewport};
use nullwell::session::{Options, Request, Session};
use nullwell::ui::{Panels, Player};
use std::path::Path;
use std::time::Instant;

const VIEWPORT: Viewport = Viewport::new(1280, 720);
const FRAMES: u32 = 20;

struct Window {
    session: Session,
    player: Player,
    panels: Panels,
    context: Context,
    /// Where each label stood in the last frame.
    labels: Vec<(String, Pos2)>,
}

impl Window {
    /// Takes a step, and gives the time of the frame that shows it.
    fn frame(&mut self, keys: &str, events: Vec<Event>) -> f64 {
        self.session.ask(Request::Step);
        self.player.set_status(self.session.status());
        let gestures = keys.chars().map(|key| Gesture::Key(Key::Char(key))).collect();
        let screen_rect =
            Some(Rect::from_min_size(Pos2::ZERO, vec2(VIEWPORT.width as f32, VIEWPORT.height as f32)));
        let time = milliseconds(|| {
            let scenes = self.player.frame(&Input { gestures, ..Input::idle(VIEWPORT) }, Instant::now());
            self.context.begin_pass(RawInput { screen_rect, events, ..RawInput::default() });
            self.panels.show(&self.context, &mut self.player, &scenes[0]);
            let mut output = self.context.end_pass();
            output.textures_delta.clear();
            let label = |clipped: &egui::epaint::ClippedShape| match &clipped.shape {
                Shape::Text(text) => {
                    Some((text.galley.text().to_owned(), text.visual_bounding_rect().center()))
                }
                _ => None,
            };
            self.labels = output.shapes.iter().filter_map(label).collect();
            (self.context.tessellate(output.shapes, 1.0), scenes.iter().map(Scene::lower).collect::<Vec<_>>())
        });
        self.player.take_requests().into_iter().for_each(|request| self.session.ask(request));
        time
    }

    fn click(&mut self, label: &str) -> Result<()> {
        let (_, pos) =
            *self.labels.iter().rfind(|(text, _)| text == label).with_context(|| format!("no {label}"))?;
        let button = |pressed| Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        [Event::PointerMoved(pos), button(true), button(false)]
            .into_iter()
            .for_each(|event| _ = self.frame("", vec![event]));
        Ok(())
    }

    /// The mean, so that work which is done only now and then counts.
    fn mean(&mut self, keys: &str) -> f64 {
        self.frame(keys, Vec::new());
        (0..FRAMES).map(|_| self.frame("", Vec::new())).sum::<f64>() / f64::from(FRAMES)
    }
}

pub fn time(folder: &Path) -> Result<Timings> {
    let session = Session::new(open(folder)?, Options::default());
    let player = Player::new(session.status(), Instant::now());
    let mut window = Window {
        session,
        player,
        panels: Panels::default(),
        context: Context::default(),
        labels: Vec::new(),
    };
    let mut timings = vec![("a frame".to_owned(), window.mean(""))];
    for panel in ["Tune", "Finds", "Plots", "Universe"] {
        window.click(panel)?;
        timings.push((format!("with {panel} open"), window.mean("")));
        window.click(panel)?;
    }
    for (name, keys) in
        [("laid flat", "v"), ("with labels", "vl"), ("with a galaxy's card", "lw"), ("following it", "f")]
    {
        timings.push((name.into(), window.mean(keys)));
    }
    for (_, word, title) in MapKind::ALL.into_iter().rev() {
        window.session.ask(Request::Command(Configure::live("look.map", word).into()));
        timings.push((format!("the view {title}"), window.mean("")));
    }
    window
        .session
        .ask(Request::WhatIf(Box::new(Request::Command(Configure::live("gravity.g", 0.0005).into()))));
    timings.push(("two futures, with their plots".into(), window.mean("")));
    Ok(timings.into_iter().map(|(name, time)| (format!("Window: {name}"), time)).collect())
}
