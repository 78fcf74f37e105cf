//! The window's events as the scene's input.

use nullwell_scene::{Button, Gesture, Input, Key, Vec2, Viewport};
use std::collections::HashMap;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};

/// The points of a trackpad's travel that count as a notch of a wheel.
const NOTCH: f32 = 60.0;

/// The input state that lasts from one event to the next.
#[derive(Default)]
pub(crate) struct InputTracker {
    pointer: Option<Vec2>,
    modifiers: ModifiersState,
    /// What each key meant as it went down. Shift may change that before it comes up.
    held: HashMap<PhysicalKey, Key>,
    is_covered: bool,
    is_minimised: bool,
}

impl InputTracker {
    pub fn read(&mut self, events: &[WindowEvent], viewport: Viewport) -> Input {
        let mut input = Input { tells_releases: true, ..Input::idle(viewport) };
        events.iter().for_each(|event| self.handle_event(event, &mut input));
        self.note_modifiers(&mut input);
        Input { pointer: self.pointer, is_hidden: self.is_covered || self.is_minimised, ..input }
    }

    /// A modifier may be released before the next frame, so it counts if it was held at any press.
    fn note_modifiers(&self, input: &mut Input) {
        input.shift |= self.modifiers.shift_key();
        input.control |= self.modifiers.control_key() || self.modifiers.super_key();
    }

    fn handle_event(&mut self, event: &WindowEvent, input: &mut Input) {
        let at = self.pointer.unwrap_or(input.viewport.size() / 2.0);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => input.closed = true,
            WindowEvent::Occluded(is_covered) => self.is_covered = *is_covered,
            WindowEvent::Resized(size) => self.is_minimised = size.width == 0 || size.height == 0,
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // Releases in another window are never reported, so release every key now.
            WindowEvent::Focused(false) => {
                self.modifiers = ModifiersState::empty();
                input.gestures.extend(self.held.drain().map(|(_, key)| Gesture::KeyUp(key)));
            }
            WindowEvent::CursorMoved { position, .. } => {
                let pixel = Vec2::new(position.x as f32, position.y as f32);
                input.gestures.push(Gesture::Move(*self.pointer.insert(pixel)));
            }
            WindowEvent::MouseInput { state, button: code, .. } => {
                let gesture = if state.is_pressed() { Gesture::Press } else { Gesture::Release };
                input.gestures.extend(button(*code).map(|button| gesture(button, at)));
                self.note_modifiers(input);
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => *lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / (NOTCH * input.viewport.scale),
                };
                input.gestures.push(Gesture::Wheel(notches, at));
            }
            WindowEvent::PinchGesture { delta, .. } if *delta > -1.0 => {
                input.gestures.push(Gesture::Wheel((1.0 + *delta as f32).log(Gesture::ZOOM_PER_NOTCH), at));
            }
            // Synthetic events are for keys that were already down when the window took the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.handle_key(event, input),
            _ => {}
        }
    }

    fn handle_key(&mut self, event: &KeyEvent, input: &mut Input) {
        let down = key(&event.logical_key).filter(|_| event.state.is_pressed());
        let earlier = match down {
            Some(key) => self.held.insert(event.physical_key, key),
            None => self.held.remove(&event.physical_key),
        };
        input.gestures.extend(earlier.filter(|earlier| Some(*earlier) != down).map(Gesture::KeyUp));
        input.gestures.extend(down.map(Gesture::Key));
        down.inspect(|_| self.note_modifiers(input));
    }
}

fn button(code: MouseButton) -> Option<Button> {
    match code {
        MouseButton::Left => Some(Button::Primary),
        MouseButton::Right => Some(Button::Secondary),
        MouseButton::Middle => Some(Button::Middle),
        _ => None,
    }
}

fn key(logical: &keyboard::Key) -> Option<Key> {
    use NamedKey::*;
    let named = match logical {
        keyboard::Key::Character(text) => return text.chars().next().map(Key::Char),
        keyboard::Key::Named(named) => named,
        _ => return None,
    };
    Some(match named {
        Space => Key::Char(' '),
        Escape => Key::Escape,
        Enter => Key::Enter,
        Tab => Key::Tab,
        Backspace => Key::Backspace,
        Home => Key::Home,
        ArrowLeft => Key::Left,
        ArrowRight => Key::Right,
        ArrowUp => Key::Up,
        ArrowDown => Key::Down,
        _ => Key::Function(
            (1..).zip([F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]).find(|(_, key)| key == named)?.0,
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use winit::event::{DeviceId, TouchPhase};

    fn read(tracker: &mut InputTracker, events: &[WindowEvent]) -> Input {
        tracker.read(events, Viewport { width: 200, height: 100, scale: 2.0 })
    }

    #[test]
    fn a_trackpad_zooms_by_its_travel_and_a_wheel_by_its_notches() {
        let scroll =
            |delta| WindowEvent::MouseWheel { device_id: DeviceId::dummy(), delta, phase: TouchPhase::Moved };
        let events =
            [MouseScrollDelta::PixelDelta([0.0, 30.0].into()), MouseScrollDelta::LineDelta(0.0, -2.0)];
        let wheels = [0.25, -2.0].map(|notches| Gesture::Wheel(notches, Vec2::new(100.0, 50.0)));
        assert_eq!(read(&mut InputTracker::default(), &events.map(scroll)).gestures, wheels);
    }

    #[test]
    fn losing_the_focus_releases_every_key() {
        let mut tracker = InputTracker::default();
        tracker.held.insert(winit::keyboard::KeyCode::ArrowUp.into(), Key::Up);
        assert!(read(&mut tracker, &[WindowEvent::ModifiersChanged(ModifiersState::SUPER.into())]).control);
        let input = read(&mut tracker, &[WindowEvent::Focused(false)]);
        assert_eq!((input.control, input.gestures), (false, vec![Gesture::KeyUp(Key::Up)]));
    }

    #[test]
    fn a_covered_window_is_hidden_until_it_is_uncovered() {
        let mut tracker = InputTracker::default();
        let hidden = [&[WindowEvent::Occluded(true)][..], &[], &[WindowEvent::Occluded(false)]];
        assert_eq!(hidden.map(|events| read(&mut tracker, events).is_hidden), [true, true, false]);
    }
}
