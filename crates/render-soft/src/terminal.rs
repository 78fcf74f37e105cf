//! The live picture in a terminal: each character is two pixels, one above the other.

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use crossterm::style::{Color, Colored, Colors, Print, ResetColor, SetColors};
use crossterm::{cursor, execute, queue, terminal};
use glam::{Vec2, Vec3};
use nullwell_core::{Error, Result};
use nullwell_scene::{Button, Caption, Gesture, Input, Key, Picture, Renderer, Scene, Viewport};
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// Each half of a character is the mean of a square of this many pixels a side.
const SAMPLES: u32 = 4;
const CHARACTER: Vec2 = Vec2::new(SAMPLES as f32, 2.0 * SAMPLES as f32);
/// The lines under the picture, for the readouts.
const FOOTER: u16 = 3;
/// A terminal has no refresh to wait for, so frames are kept this far apart.
const FRAME_INTERVAL: Duration = Duration::from_millis(40);
/// Characters from dark to bright, for a terminal without colour.
const SHADES: &[u8] = b" .:-=+*#%@";

/// Shows scenes on standard output, which it takes over until it is dropped.
pub struct Terminal {
    picture: Picture,
    pointer: Option<Vec2>,
    shown_at: Instant,
}

impl Terminal {
    /// Takes over the terminal, or fails if there is none.
    pub fn open() -> Result<Self> {
        if !io::stdout().is_terminal() {
            return Err(Error::new("there is no terminal to draw in"));
        }
        terminal::enable_raw_mode().map_err(Error::new)?;
        let opened = Self { picture: Picture::default(), pointer: None, shown_at: Instant::now() };
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide,
            event::EnableMouseCapture
        )
        .map_err(Error::new)?;
        Ok(opened)
    }

    fn draw(&mut self, scenes: &[&Scene]) -> Result {
        self.shown_at = Instant::now();
        let rasterise = |scene: &&Scene| crate::raster::rasterise(&scene.lower(), scene.projection.viewport);
        self.picture = Picture::side_by_side(&scenes.iter().map(rasterise).collect::<Vec<_>>());
        let mut out = io::stdout().lock();
        let text = frame(&self.picture, scenes, Colored::ansi_color_disabled_memoized());
        text.and_then(|text| out.write_all(&text)).and_then(|()| out.flush()).map_err(Error::new)
    }

    fn read(&mut self) -> io::Result<Input> {
        let (cols, lines) = terminal::size()?;
        let (width, height) =
            (u32::from(cols) * SAMPLES, u32::from(lines.saturating_sub(FOOTER)) * 2 * SAMPLES);
        let mut input = Input::idle(Viewport { width, height, scale: 0.75 });
        input.is_quiet = true;
        while event::poll(FRAME_INTERVAL.saturating_sub(self.shown_at.elapsed()))? {
            input.is_quiet = false;
            match event::read()? {
                Event::Key(key)
                    if key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL =>
                {
                    input.closed = true;
                }
                Event::Key(key) if key.kind != KeyEventKind::Release => {
                    input.gestures.extend(self::key(key.code).map(Gesture::Key));
                    note_modifiers(key.modifiers, &mut input);
                }
                Event::Mouse(mouse) => {
                    let at = (Vec2::new(mouse.column.into(), mouse.row.into()) + 0.5) * CHARACTER;
                    input.gestures.push(gesture(mouse.kind, *self.pointer.insert(at)));
                    note_modifiers(mouse.modifiers, &mut input);
                }
                _ => {}
            }
        }
        Ok(Input { pointer: self.pointer, ..input })
    }
}

fn note_modifiers(held: KeyModifiers, input: &mut Input) {
    input.shift |= held.contains(KeyModifiers::SHIFT);
    input.control |= held.intersects(KeyModifiers::CONTROL | KeyModifiers::SUPER);
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to restore and nowhere to report it.
        _ = execute!(
            io::stdout(),
            ResetColor,
            event::DisableMouseCapture,
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        _ = terminal::disable_raw_mode();
    }
}

impl Renderer for Terminal {
    fn input(&mut self) -> Result<Input> {
        self.read().map_err(Error::new)
    }

    fn show(&mut self, scene: &Scene) -> Result {
        self.draw(&[scene])
    }

    fn show_both(&mut self, scenes: [&Scene; 2]) -> Result {
        self.draw(&scenes)
    }

    fn picture(&mut self) -> Picture {
        self.picture.clone()
    }
}

/// What to print for a frame.
fn frame(picture: &Picture, scenes: &[&Scene], is_colorless: bool) -> io::Result<Vec<u8>> {
    let (cols, lines) = (picture.width / SAMPLES, picture.height / (2 * SAMPLES));
    let mut out = Vec::new();
    let mut colors = None;
    queue!(out, terminal::BeginSynchronizedUpdate)?;
    for line in 0..lines {
        queue!(out, cursor::MoveTo(0, line as u16))?;
        for col in 0..cols {
            let [upper, lower] = [2 * line, 2 * line + 1].map(|row| mean(picture, col, row));
            if is_colorless {
                let brightest = upper.into_iter().chain(lower).max().unwrap_or(0);
                out.push(SHADES[usize::from(brightest) * SHADES.len() / 256]);
                continue;
            }
            let halves = Colors::new(<(u8, u8, u8)>::from(upper).into(), <(u8, u8, u8)>::from(lower).into());
            if colors.replace(halves) != Some(halves) {
                queue!(out, SetColors(halves))?;
            }
            queue!(out, Print('▀'))?;
        }
    }
    let mut taken = Vec::new();
    let captions = (0..).zip(scenes).flat_map(|(place, scene)| {
        let corner = Vec2::X * (place * scene.projection.viewport.width) as f32;
        scene
            .captions()
            .into_iter()
            .map(move |caption| Caption { middle: corner + caption.middle, ..caption })
    });
    for caption in captions {
        let middle = caption.middle / CHARACTER;
        let [r, g, b] = caption.color.0;
        let line = middle.y as u16;
        let length = caption.text.chars().count() as f32;
        if u32::from(line) < lines && !(caption.has_plate && taken.contains(&line)) {
            taken.push(line);
            let place = cursor::MoveTo(
                (caption.left(length * CHARACTER.x) / CHARACTER.x).min(cols as f32 - length) as u16,
                line,
            );
            queue!(
                out,
                place,
                SetColors(Colors::new(Color::Rgb { r, g, b }, <(u8, u8, u8)>::from(caption.plate.0).into())),
                Print(without_controls(caption.text))
            )?;
        }
    }
    queue!(
        out,
        ResetColor,
        cursor::MoveTo(0, lines as u16),
        terminal::Clear(terminal::ClearType::FromCursorDown)
    )?;
    let mut col = 0;
    for text in scenes[0].readouts.iter().map(|readout| without_controls(&readout.text) + "   ") {
        let length = text.chars().count() as u32;
        if col > 0 && col + length > cols {
            col = 0;
            queue!(out, cursor::MoveToNextLine(1))?;
        }
        col += length;
        queue!(out, Print(text))?;
    }
    queue!(out, terminal::EndSynchronizedUpdate)?;
    Ok(out)
}

/// Replaces control characters, so that the text cannot send commands to the terminal.
fn without_controls(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The colour of a square of pixels, mixed as light so that thin lines still show.
fn mean(picture: &Picture, col: u32, row: u32) -> [u8; 3] {
    let light = |sample: u32| {
        let pixel = (row * SAMPLES + sample / SAMPLES) * picture.width + col * SAMPLES + sample % SAMPLES;
        let shown =
            Vec3::from(std::array::from_fn(|channel| f32::from(picture.rgb[3 * pixel as usize + channel])));
        shown * shown
    };
    let mean = (0..SAMPLES * SAMPLES).map(light).sum::<Vec3>() / (SAMPLES * SAMPLES) as f32;
    mean.to_array().map(|channel| channel.sqrt() as u8)
}

fn gesture(kind: MouseEventKind, at: Vec2) -> Gesture {
    let button = |button| match button {
        MouseButton::Left => Button::Primary,
        MouseButton::Right => Button::Secondary,
        MouseButton::Middle => Button::Middle,
    };
    match kind {
        MouseEventKind::Down(code) => Gesture::Press(button(code), at),
        MouseEventKind::Up(code) => Gesture::Release(button(code), at),
        MouseEventKind::ScrollUp => Gesture::Wheel(1.0, at),
        MouseEventKind::ScrollDown => Gesture::Wheel(-1.0, at),
        _ => Gesture::Move(at),
    }
}

fn key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(typed) => Key::Char(typed),
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Esc => Key::Escape,
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Home => Key::Home,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use nullwell_core::{Plugin, Rules, Simulation};

    #[test]
    fn with_no_colours_the_picture_is_in_letters() {
        let simulation = Simulation::new([&nullwell_scene::Looks as &dyn Plugin], 1, 3).unwrap();
        let scene = Scene::empty(&nullwell_scene::Shot::new(
            simulation.snapshot(),
            &Rules::default(),
            Viewport::new(12, 8),
        ));
        let line = [0, 128, 255].map(|grey| [grey; 3 * SAMPLES as usize]).concat();
        let printed = frame(&Picture { width: 12, height: 8, rgb: line.repeat(8) }, &[&scene], true).unwrap();
        assert!(String::from_utf8(printed).unwrap().contains(" +@"));
    }
}
