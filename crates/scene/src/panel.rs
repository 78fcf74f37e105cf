//! The mods' own panels. They are part of the scene, so they show in every renderer, and in pictures and films.

use crate::palette::{BUTTON, GOLD, PLATE, TEXT, TRACK};
use crate::screen::rounded_rect;
use crate::{Align, Figure, Ink, OverlayTime, Scene, Screen, Shot, Words};
use glam::Vec2;
use nullwell_core::{Color, Result, Rule, ensure, ensure_at_most, message};

/// In points.
const GAP: f32 = 8.0;
const PADDING: f32 = 10.0;
const FONT: f32 = 13.5;
const BAR: f32 = 7.0;
/// In a view narrower than `x`, the banner reaches over the panels' column, down to `y`.
const BANNER: Vec2 = Vec2::new(1100.0, 76.0);

message! {
    /// A mod's panel.
    pub struct Panel {
        /// Its heading, if any.
        #[serde(default)]
        pub title: String,
        /// Its rows, from the top.
        pub rows: Vec<PanelRow>,
        /// Whether it is in the middle of the screen, rather than on the right.
        #[serde(default)]
        pub middle: bool,
        /// Its width in points; by default, 240.
        #[serde(default)]
        pub width: Option<f64>,
    }

    /// One row of a panel: text, a bar with text above it, or a button.
    pub struct PanelRow {
        /// Its text, which wraps.
        #[serde(default)]
        pub text: String,
        /// Makes the row a bar, filled to this fraction, from 0 to 1.
        #[serde(default)]
        pub bar: Option<f64>,
        /// Makes the row a button, which sends the event `button` with this name.
        #[serde(default)]
        pub button: Option<String>,
        /// Its font size in points; by default, 13.5.
        #[serde(default)]
        pub size: Option<f64>,
        /// The colour of its bar or button, or else of its text.
        #[serde(default)]
        pub color: Option<Color>,
    }
}

/// The rule `look.panels`.
pub struct PanelRule;

impl Rule for PanelRule {
    const NAME: &'static str = "look.panels";
    const HELP: &'static str = "The panels that mods show, with words, bars and buttons.";
    type Input = OverlayTime;
    type Output = Vec<Panel>;

    fn check(panels: &Vec<Panel>) -> Result {
        let rows = || panels.iter().flat_map(|panel| &panel.rows);
        let texts = rows().map(|row| &row.text).chain(panels.iter().map(|panel| &panel.title));
        let fits =
            panels.len() <= 20 && rows().count() <= 200 && texts.map(String::len).sum::<usize>() <= 20_000;
        ensure(fits, "there may be 20 panels, with 200 rows and 20,000 bytes of text in all")?;
        ensure_at_most(panels.iter().filter_map(|panel| Some(("width", panel.width?, 2000.0))))?;
        ensure_at_most(rows().filter_map(|row| Some(("size", row.size?, Words::MAX_SIZE))))
    }
}

pub(crate) fn paint(shot: &Shot, scene: &mut Scene) {
    let panels = shot.rules.get::<PanelRule>(shot.snapshot).apply(&OverlayTime::of(shot), |_| Vec::new());
    let scale = shot.viewport.scale;
    let room = shot.viewport.size() / shot.viewport.scale;
    let is_under_banner = scene.framing.banner && room.x < BANNER.x;
    let mut tops = [if is_under_banner { BANNER.y } else { 0.0 } + GAP, 0.2 * room.y];
    let mut side = room.x;
    for panel in panels {
        let width = (panel.width.unwrap_or(240.0) as f32).min(room.x - 2.0 * GAP).max(4.0 * PADDING);
        let left = if panel.middle { (room.x - width) / 2.0 } else { room.x - GAP - width };
        if !panel.middle {
            side = side.min(left);
        } else if left + width > side {
            tops[1] = tops[1].max(tops[0]);
        }
        let top = &mut tops[usize::from(panel.middle)];
        let align = if panel.middle { Align::Middle } else { Align::Left };
        let mut layout = Layout {
            screen: &mut scene.screen,
            scale,
            left: left + PADDING,
            width: width - 2.0 * PADDING,
            y: *top + PADDING,
            align,
        };
        *top = layout.panel(&panel) + GAP;
        if !panel.middle {
            scene.screen.panels_bottom = (*top - GAP) * scale;
        }
    }
}

/// Lays one panel out from the top down, in points.
struct Layout<'a> {
    screen: &'a mut Screen,
    scale: f32,
    left: f32,
    width: f32,
    y: f32,
    align: Align,
}

impl Layout<'_> {
    /// Lays out a panel, and returns its lower edge.
    fn panel(&mut self, panel: &Panel) -> f32 {
        let top = self.y - PADDING;
        let bottom_figure = self.screen.figures.len();
        self.words(&panel.title, FONT + 1.5, GOLD, self.align);
        panel.rows.iter().for_each(|row| self.row(row));
        let corners =
            [Vec2::new(self.left - PADDING, top), Vec2::new(self.left + self.width, self.y) + PADDING];
        let outline = rounded_rect(corners.map(|corner| corner * self.scale), GAP * self.scale);
        let border = Figure::Stroke([&outline[..], &outline[..1]].concat(), self.scale, Ink::new(TRACK, 1.0));
        self.screen
            .figures
            .splice(bottom_figure..bottom_figure, [Figure::Fill(outline, Ink::new(PLATE, 0.91)), border]);
        corners[1].y
    }

    fn row(&mut self, PanelRow { text, bar, button, size, color }: &PanelRow) {
        let size = size.map_or(FONT, |size| size as f32);
        self.y += 3.0;
        if let Some(name) = button {
            let top = self.y + 2.0;
            self.y = top + 4.0;
            self.words(if text.is_empty() { name } else { text }, size, TEXT, Align::Middle);
            self.y += 4.0;
            let corners = self.block(top, 1.0, color.unwrap_or(BUTTON));
            self.screen.buttons.push((name.clone(), corners));
        } else if let Some(share) = bar {
            self.words(text, size, TEXT, self.align);
            self.y += BAR + 2.0;
            self.block(self.y - BAR, 1.0, TRACK);
            self.block(self.y - BAR, share.clamp(0.0, 1.0) as f32, color.unwrap_or(GOLD));
        } else {
            self.words(text, size, color.unwrap_or(TEXT), self.align);
        }
    }

    /// Fills a share of the width from `top` down to `y`, and returns the block's corners in pixels.
    fn block(&mut self, top: f32, share: f32, color: Color) -> [Vec2; 2] {
        let corners = [Vec2::new(self.left, top), Vec2::new(self.left + share * self.width, self.y)]
            .map(|corner| corner * self.scale);
        let fill = (share > 0.0)
            .then(|| Figure::Fill(rounded_rect(corners, 3.0 * self.scale), Ink::new(color, 1.0)));
        self.screen.figures.extend(fill);
        corners
    }

    fn words(&mut self, text: &str, size: f32, color: Color, align: Align) {
        for line in Words::wrap(text, self.width / size) {
            let at =
                Vec2::new(self.left + align.share() * self.width, self.y + Words::LINE_HEIGHT * size / 2.0)
                    * self.scale;
            self.screen.words.push(Words { text: line, at, align, size: size * self.scale, color });
            self.y += Words::LINE_HEIGHT * size;
        }
    }
}
