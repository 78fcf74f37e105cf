//! The pointer's tools.

use crate::Player;
use nullwell_core::{AnyCommand, Color};
use nullwell_model::commands::{Erase, Paint, SpawnGalaxy, SpawnWell, Spray};
use nullwell_model::controls::{self, ButtonPress, Click, Listening, Phase, ToolUse};
use nullwell_model::{Life, Vector, WellId};
use nullwell_scene::{Button, Cursor, Gesture, Ink, Input, Line, Orientation, Ring, Scene, Size, Vec2};
use nullwell_session::Request;

/// A press that moves less than this many points is a click.
const CLICK_SLOP: f32 = 5.0;
/// A flung well or galaxy covers the length of the drag in this many steps.
const FLING_STEPS: f64 = 60.0;
/// The mass of gas that the spray adds per second.
const SPRAY_RATE: f64 = 900.0;
/// The spray's radius, as a share of the rows.
const SPRAY_RADIUS: f64 = 0.025;
const MAX_STROKE_POINTS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Look,
    Paint,
    Erase,
    Gas,
    Well,
    Galaxy,
    /// A mod's tool, by its index among those.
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
    /// Moves the camera. It counts as a click until `distance`, in points, reaches `CLICK_SLOP`.
    Camera { slides: bool, distance: f32 },
    /// Uses a tool along these places.
    Tool(Tool, Vec<Vector>),
    /// Uses a mod's tool. `sent` is the state that the mod last received.
    Added { current: ToolUse, sent: ToolUse },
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

    /// A tool's radius, in cells.
    fn radius(&self, tool: Tool, rows: f64) -> f64 {
        let radius = match tool {
            Tool::Paint => (self.widths[0] - 1.0) / 2.0,
            Tool::Erase => (self.widths[1] - 1.0) / 2.0,
            Tool::Gas | Tool::Galaxy => SPRAY_RADIUS * rows,
            Tool::Look | Tool::Well | Tool::Added(_) => 0.0,
        };
        radius.min(rows / 4.0)
    }
}

/// Maps a pixel of the right future to the same pixel of the left one, with which it shares a camera.
fn in_first_scene(pixel: Vec2, scene: &Scene) -> Vec2 {
    let width = scene.projection.viewport.size().x;
    if pixel.x >= width { pixel - Vec2::X * width } else { pixel }
}

impl Player {
    pub(crate) fn handle_pointer(&mut self, gesture: Gesture, input: &Input, scene: &Scene) {
        let projection = &scene.projection;
        match gesture {
            Gesture::Wheel(notches, pixel) if !input.panels_hold_pointer => {
                self.last_busy = self.now;
                self.camera.zoom_at(
                    projection,
                    in_first_scene(pixel, scene),
                    Gesture::ZOOM_PER_NOTCH.powf(notches),
                );
            }
            Gesture::Press(button, pixel) if !input.panels_hold_pointer && !self.pointer.is_held() => {
                if let Some(name) =
                    scene.screen.button_at(in_first_scene(pixel, scene)).filter(|_| button == Button::Primary)
                {
                    return self.send_command(ButtonPress { name: name.to_owned() });
                }
                let slides = input.shift || button == Button::Middle;
                let uses_tool = button == Button::Primary && !slides && self.tool() != Tool::Look;
                let drag = match projection.unproject(in_first_scene(pixel, scene)).filter(|_| uses_tool) {
                    Some(place) => self.start_drag(place),
                    None => Drag::Camera { slides, distance: 0.0 },
                };
                (self.pointer.held, self.pointer.pixel, self.last_busy) =
                    (Some((button, drag)), pixel, self.now);
            }
            Gesture::Move(pixel) => self.drag_to(pixel, scene),
            Gesture::Release(button, pixel) => match self.pointer.held.take_if(|(held, _)| *held == button) {
                Some((Button::Primary, Drag::Camera { distance, .. })) if distance < CLICK_SLOP => {
                    self.select(scene.pick(in_first_scene(pixel, scene)));
                    let mods_listen = self.status.snapshot.declared().contains(&Listening::Clicks);
                    if let Some(Vector { row, col }) =
                        projection.unproject(in_first_scene(pixel, scene)).filter(|_| mods_listen)
                    {
                        self.send_command(Click { row, col, id: self.selected.map(WellId) });
                    }
                    if self.selected.is_none() {
                        self.set_following(false, scene);
                    }
                }
                Some((_, Drag::Tool(tool, places))) => self.finish(tool, &places),
                Some((_, Drag::Added { current, .. })) => {
                    self.send_command(ToolUse { phase: Phase::Release, ..current })
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// Starts a drag with the current tool.
    fn start_drag(&mut self, place @ Vector { row, col }: Vector) -> Drag {
        let Tool::Added(added) = self.tool() else { return Drag::Tool(self.tool(), vec![place]) };
        let current = ToolUse {
            tool: self.tools[added].name.clone(),
            phase: Phase::Press,
            row,
            col,
            drag_row: 0.0,
            drag_col: 0.0,
        };
        self.send_command(current.clone());
        Drag::Added { sent: current.clone(), current }
    }

    fn drag_to(&mut self, pixel: Vec2, scene: &Scene) {
        let projection = &scene.projection;
        let moved = pixel - std::mem::replace(&mut self.pointer.pixel, pixel);
        match &mut self.pointer.held {
            Some((_, Drag::Camera { slides, distance })) => {
                *distance += moved.length() / projection.viewport.scale;
                match (*distance >= CLICK_SLOP, *slides) {
                    (true, true) => self.camera.pan(projection, moved),
                    (true, false) => self.camera.drag(projection, moved),
                    (false, _) => {}
                }
                self.following &= self.camera.follow.is_some();
            }
            Some((_, Drag::Tool(_, places))) if places.len() < MAX_STROKE_POINTS => {
                places.extend(projection.unproject(in_first_scene(pixel, scene)))
            }
            Some((_, Drag::Added { current, .. })) => {
                let Some(place) = projection.unproject(in_first_scene(pixel, scene)) else { return };
                let step = projection.surface.torus.offset(Vector::new(current.row, current.col), place);
                (current.row, current.col, current.phase) = (place.row, place.col, Phase::Drag);
                (current.drag_row, current.drag_col) =
                    (current.drag_row + step.row, current.drag_col + step.col);
            }
            _ => {}
        }
    }

    fn finish(&mut self, tool: Tool, places: &[Vector]) {
        let torus = self.status.snapshot.read::<Life>().torus;
        let points = places.to_vec();
        let radius = self.pointer.radius(tool, torus.rows.into());
        let from @ Vector { row, col } = places[0];
        let Vector { row: v_row, col: v_col } = torus.offset(from, places[places.len() - 1]) / FLING_STEPS;
        match tool {
            Tool::Paint => self.send_command(Paint { points, radius }),
            Tool::Erase => self.send_command(Erase { points, radius }),
            Tool::Well => {
                let mass = self.pointer.well_mass;
                self.send_command(SpawnWell { row, col, mass, v_row, v_col, ..SpawnWell::default() });
            }
            Tool::Galaxy => {
                let mass = self.pointer.galaxy_mass;
                self.send_command(SpawnGalaxy { row, col, mass, v_row, v_col, ..SpawnGalaxy::default() });
            }
            // A click too quick for a frame still gives a puff.
            Tool::Gas if self.pointer.sprayed.take().is_none() => self.spray(from, 0.1),
            Tool::Gas | Tool::Look | Tool::Added(_) => {}
        }
    }

    fn spray(&mut self, Vector { row, col }: Vector, seconds: f64) {
        let radius = self.pointer.radius(Tool::Gas, self.status.snapshot.level().rows().into());
        self.send_command(Spray { row, col, radius, mass: SPRAY_RATE * seconds, ..Spray::default() });
    }

    pub(crate) fn send_command(&mut self, command: impl Into<AnyCommand>) {
        self.requests.push(Request::Command(command.into()));
    }

    /// Sets the cursor, keeps the spray going, and previews what the tool is about to do.
    pub(crate) fn hover(&mut self, input: &Input, scene: &mut Scene) {
        let tool = self.tool();
        let pixel =
            input.pointer.filter(|_| !input.panels_hold_pointer).map(|pixel| in_first_scene(pixel, scene));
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
        let radius = cells as f32 * scene.projection.surface.cell_width();
        let ink = tool.ink(&self.tools);
        let ring =
            |at, radius| Ring { at, radius, width: Size::Points(1.5), ink, orientation: Orientation::Skin };
        scene.rings.extend(place.map(|at| ring(at, Size::Units(radius))));

        match &mut self.pointer.held {
            // At most once a frame, since every command is logged.
            Some((_, Drag::Added { current, sent })) if current != sent => {
                sent.clone_from(current);
                self.requests.push(Request::Command(current.clone().into()));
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
                let torus = scene.projection.surface.torus;
                let from = places[0];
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
