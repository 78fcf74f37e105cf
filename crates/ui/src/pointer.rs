//! The pointer's tools.

use crate::Player;
use nullwell_core::{AnyCommand, Color};
use nullwell_model::commands::{Erase, Paint, SpawnGalaxy, SpawnWell, Spray};
use nullwell_model::controls::{self, ButtonPress, Click, Listening, Phase, ToolUse};
use nullwell_model::{Life, Vector, WellId};
use nullwell_scene::{Button, Cursor, Gesture, Ink, Input, Lie, Line, Ring, Scene, Size, Vec2};
use nullwell_session::Request;

/// A press that moves less than this many points is a click.
const CLICK_SLOP: f32 = 5.0;
/// A flung well or galaxy covers the length of the drag in this many steps.
const FLING_STEPS: f64 = 60.0;
/// The mass of gas that the spray gives in a second, and its radius as a share of the rows.
const SPRAY: (f64, f64) = (900.0, 0.025);
const MOST_STROKE_POINTS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Look,
    Paint,
    Erase,
    Gas,
    Well,
    Galaxy,
    /// A mod's, by its place among those.
    Added(usize),
}

impl Tool {
    pub const ALL: [Self; 6] = [Self::Look, Self::Paint, Self::Erase, Self::Gas, Self::Well, Self::Galaxy];

    fn ink(self, added: &[controls::Tool]) -> Ink {
        let color = match self {
            Self::Look | Self::Paint => 0xbfe9ff,
            Self::Erase => 0xff7a7a,
            Self::Gas => 0x6fa8ff,
            Self::Well => 0xffb060,
            Self::Galaxy => 0xc9a8ff,
            Self::Added(place) => {
                return Ink::new(added.get(place).map(|tool| tool.color).unwrap_or_default(), 0.9);
            }
        };
        Ink::new(Color::hex(color), 0.9)
    }
}

enum Drag {
    /// Moves the camera, and is a click until it has `strayed`.
    Camera { slides: bool, strayed: f32 },
    /// Uses a tool along these places.
    Tool(Tool, Vec<Vector>),
    /// Uses a mod's tool. `told` is how it stood when the mod last heard of it.
    Added { now: ToolUse, told: ToolUse },
}

pub(crate) struct Pointer {
    pub chosen: Option<Tool>,
    /// The width of the brush and of the eraser, in cells.
    pub widths: [f64; 2],
    pub well_mass: f64,
    pub galaxy_mass: f64,
    pub cursor: Cursor,
    held: Option<(Button, Drag)>,
    pixel: Vec2,
    sprayed: Option<std::time::Instant>,
}

impl Default for Pointer {
    fn default() -> Self {
        Self {
            chosen: None,
            widths: [1.0, 9.0],
            well_mass: 1000.0,
            galaxy_mass: 3000.0,
            cursor: Cursor::Arrow,
            held: None,
            pixel: Vec2::ZERO,
            sprayed: None,
        }
    }
}

impl Pointer {
    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    /// In cells.
    fn radius(&self, tool: Tool, rows: f64) -> f64 {
        let radius = match tool {
            Tool::Paint => (self.widths[0] - 1.0) / 2.0,
            Tool::Erase => (self.widths[1] - 1.0) / 2.0,
            Tool::Gas | Tool::Galaxy => SPRAY.1 * rows,
            Tool::Look | Tool::Well | Tool::Added(_) => 0.0,
        };
        radius.min(rows / 4.0)
    }
}

/// Two futures share a camera, so a pixel of the right one stands for the same pixel of the left.
fn in_first(pixel: Vec2, scene: &Scene) -> Vec2 {
    let width = scene.projection.viewport.size().x;
    if pixel.x >= width { pixel - Vec2::X * width } else { pixel }
}

impl Player {
    pub(crate) fn point(&mut self, gesture: Gesture, input: &Input, scene: &Scene) {
        let seen = &scene.projection;
        match gesture {
            Gesture::Wheel(notches, pixel) if !input.panels_hold_pointer => {
                self.last_busy = self.now;
                self.camera.zoom_at(seen, in_first(pixel, scene), 1.2f32.powf(notches));
            }
            Gesture::Press(button, pixel) if !input.panels_hold_pointer && !self.pointer.is_held() => {
                if let Some(name) =
                    scene.screen.button_at(in_first(pixel, scene)).filter(|_| button == Button::Primary)
                {
                    return self.order(ButtonPress { name: name.to_owned() });
                }
                let slides = input.shift || button == Button::Middle;
                let works = button == Button::Primary && !slides && self.tool() != Tool::Look;
                let drag = match seen.unproject(in_first(pixel, scene)).filter(|_| works) {
                    Some(place) => self.take_up(place),
                    None => Drag::Camera { slides, strayed: 0.0 },
                };
                (self.pointer.held, self.pointer.pixel, self.last_busy) =
                    (Some((button, drag)), pixel, self.now);
            }
            Gesture::Move(pixel) => self.drag_to(pixel, scene),
            Gesture::Release(button, pixel) => match self.pointer.held.take_if(|(held, _)| *held == button) {
                Some((Button::Primary, Drag::Camera { strayed, .. })) if strayed < CLICK_SLOP => {
                    self.select(scene.pick(in_first(pixel, scene)));
                    let is_heard = self.status.snapshot.declared().contains(&Listening::Clicks);
                    if let Some(Vector { row, col }) =
                        seen.unproject(in_first(pixel, scene)).filter(|_| is_heard)
                    {
                        self.order(Click { row, col, id: self.selected.map(WellId) });
                    }
                    if self.selected.is_none() {
                        self.set_following(false, scene);
                    }
                }
                Some((_, Drag::Tool(tool, places))) => self.finish(tool, &places),
                Some((_, Drag::Added { now, .. })) => self.order(ToolUse { phase: Phase::Release, ..now }),
                _ => {}
            },
            _ => {}
        }
    }

    /// Starts to use the tool in hand.
    fn take_up(&mut self, place @ Vector { row, col }: Vector) -> Drag {
        let Tool::Added(added) = self.tool() else { return Drag::Tool(self.tool(), vec![place]) };
        let now = ToolUse {
            tool: self.tools[added].name.clone(),
            phase: Phase::Press,
            row,
            col,
            drag_row: 0.0,
            drag_col: 0.0,
        };
        self.order(now.clone());
        Drag::Added { told: now.clone(), now }
    }

    fn drag_to(&mut self, pixel: Vec2, scene: &Scene) {
        let (seen, moved) = (&scene.projection, pixel - std::mem::replace(&mut self.pointer.pixel, pixel));
        match &mut self.pointer.held {
            Some((_, Drag::Camera { slides, strayed })) => {
                *strayed += moved.length() / seen.viewport.scale;
                match (*strayed >= CLICK_SLOP, *slides) {
                    (true, true) => self.camera.pan(seen, moved),
                    (true, false) => self.camera.drag(seen, moved),
                    (false, _) => {}
                }
                self.following &= self.camera.follow.is_some();
            }
            Some((_, Drag::Tool(_, places))) if places.len() < MOST_STROKE_POINTS => {
                places.extend(seen.unproject(in_first(pixel, scene)))
            }
            Some((_, Drag::Added { now, .. })) => {
                let Some(place) = seen.unproject(in_first(pixel, scene)) else { return };
                let step = seen.surface.torus.offset(Vector::new(now.row, now.col), place);
                (now.row, now.col, now.phase) = (place.row, place.col, Phase::Drag);
                (now.drag_row, now.drag_col) = (now.drag_row + step.row, now.drag_col + step.col);
            }
            _ => {}
        }
    }

    fn finish(&mut self, tool: Tool, places: &[Vector]) {
        let torus = self.status.snapshot.read::<Life>().torus;
        let (points, radius) = (places.to_vec(), self.pointer.radius(tool, torus.rows.into()));
        let from @ Vector { row, col } = places[0];
        let Vector { row: v_row, col: v_col } = torus.offset(from, places[places.len() - 1]) / FLING_STEPS;
        match tool {
            Tool::Paint => self.order(Paint { points, radius }),
            Tool::Erase => self.order(Erase { points, radius }),
            Tool::Well => {
                let mass = self.pointer.well_mass;
                self.order(SpawnWell { row, col, mass, v_row, v_col, ..SpawnWell::default() });
            }
            Tool::Galaxy => {
                let mass = self.pointer.galaxy_mass;
                self.order(SpawnGalaxy { row, col, mass, v_row, v_col, ..SpawnGalaxy::default() });
            }
            // A click too quick for a frame still gives a puff.
            Tool::Gas if self.pointer.sprayed.take().is_none() => self.spray(from, 0.1),
            Tool::Gas | Tool::Look | Tool::Added(_) => {}
        }
    }

    fn spray(&mut self, Vector { row, col }: Vector, seconds: f64) {
        let radius = self.pointer.radius(Tool::Gas, self.status.snapshot.level().rows().into());
        self.order(Spray { row, col, radius, mass: SPRAY.0 * seconds, ..Spray::default() });
    }

    pub(crate) fn order(&mut self, command: impl Into<AnyCommand>) {
        self.requests.push(Request::AnyCommand(command.into()));
    }

    /// Shapes the pointer, keeps the spray going, and shows what the tool is about to do.
    pub(crate) fn hover(&mut self, input: &Input, scene: &mut Scene) {
        let (tool, pixel) = (
            self.tool(),
            input.pointer.filter(|_| !input.panels_hold_pointer).map(|pixel| in_first(pixel, scene)),
        );
        let place = pixel.and_then(|pixel| scene.projection.unproject(pixel)).filter(|_| tool != Tool::Look);
        self.pointer.cursor = match pixel {
            Some(pixel) if scene.screen.button_at(pixel).is_some() => Cursor::Finger,
            _ if place.is_some() => Cursor::Cross,
            Some(pixel) if scene.pick(pixel).is_some() => Cursor::Finger,
            _ => Cursor::Arrow,
        };
        let cells = match tool {
            Tool::Added(place) => self.tools[place].radius,
            _ => self.pointer.radius(tool, self.status.snapshot.level().rows().into()) + 0.5,
        };
        let (radius, ink) = (cells as f32 * scene.projection.surface.cell_width(), tool.ink(&self.tools));
        let ring = |at, radius| Ring { at, radius, width: Size::Points(1.5), ink, lie: Lie::Skin };
        scene.rings.extend(place.map(|at| ring(at, Size::Units(radius))));

        match &mut self.pointer.held {
            // Once a frame at most, since each is logged.
            Some((_, Drag::Added { now, told })) if now != told => {
                told.clone_from(now);
                self.requests.push(Request::AnyCommand(now.clone().into()));
            }
            Some((_, Drag::Tool(Tool::Gas, _))) => {
                let seconds =
                    self.pointer.sprayed.map_or(0.05, |last| (self.now - last).as_secs_f64().min(0.25));
                if let Some(place) = place.filter(|_| seconds >= 0.05) {
                    self.pointer.sprayed = Some(self.now);
                    self.spray(place, seconds);
                }
            }
            Some((_, Drag::Tool(Tool::Well | Tool::Galaxy, places))) => {
                let (torus, from) = (scene.projection.surface.torus, places[0]);
                let path = (0..=24)
                    .map(|part| torus.between(from, places[places.len() - 1], f64::from(part) / 24.0));
                scene.rings.push(ring(from, Size::Points(9.0)));
                scene.lines.push(Line::new(path.collect(), Size::Points(2.0), ink));
            }
            Some((_, Drag::Tool(_, places))) => {
                scene.lines.push(Line::new(places.clone(), Size::Units(2.0 * radius), ink))
            }
            _ => {}
        }
    }
}
