//! kiss3d's events as the scene's input.

use kiss3d::event::{Action, Key as Code, MouseButton, WindowEvent};
use kiss3d::window::Window;
use nullwell_scene::{Button, Gesture, Input, Key, Vec2, Viewport};
use std::collections::HashMap;

/// What kiss3d reports for one notch of a wheel.
const NOTCH: f32 = 10.0;

/// kiss3d tells what was typed only as a key goes down, so that is kept for when it comes up.
#[derive(Default)]
pub(crate) struct Typed {
    last_down: Option<Code>,
    letters: HashMap<Code, char>,
}

/// Takes the window's events, which egui still gets. `pointer` and `typed` last from call to call.
pub(crate) fn read(
    window: &Window,
    viewport: Viewport,
    pointer: &mut Option<Vec2>,
    typed: &mut Typed,
) -> Input {
    let is_down = |codes: &[Code]| codes.iter().any(|code| window.get_key(*code) == Action::Press);
    let mut input = Input {
        shift: is_down(&[Code::LShift, Code::RShift]),
        control: is_down(&[Code::LControl, Code::RControl, Code::LWin, Code::RWin]),
        panels_hold_pointer: window.is_egui_capturing_mouse(),
        panels_hold_keys: window.is_egui_capturing_keyboard(),
        tells_releases: true,
        closed: window.should_close(),
        ..Input::idle(viewport)
    };
    for event in window.events().iter() {
        let at = pointer.unwrap_or(viewport.size() / 2.0);
        input.closed |= event.value == WindowEvent::Close;
        let gesture = match event.value {
            WindowEvent::CursorPos(x, y, _) => {
                Some(Gesture::Move(*pointer.insert(Vec2::new(x as f32, y as f32))))
            }
            WindowEvent::MouseButton(code, Action::Press, _) => {
                button(code).map(|button| Gesture::Press(button, at))
            }
            WindowEvent::MouseButton(code, Action::Release, _) => {
                button(code).map(|button| Gesture::Release(button, at))
            }
            // A trackpad reports pixels instead, many at a time.
            WindowEvent::Scroll(_, up, _) => Some(Gesture::Wheel((up as f32 / NOTCH).clamp(-1.0, 1.0), at)),
            WindowEvent::Char(letter) if !letter.is_control() => {
                // Shift may come down while a key repeats.
                let earlier = typed.last_down.take().and_then(|code| typed.letters.insert(code, letter));
                input
                    .gestures
                    .extend(earlier.filter(|earlier| *earlier != letter).map(Key::Char).map(Gesture::KeyUp));
                Some(Gesture::Key(Key::Char(letter)))
            }
            WindowEvent::Key(code, Action::Press, _) => {
                typed.last_down = Some(code);
                key(code).map(Gesture::Key)
            }
            WindowEvent::Key(code, Action::Release, _) => {
                key(code).or(typed.letters.remove(&code).map(Key::Char)).map(Gesture::KeyUp)
            }
            _ => None,
        };
        input.gestures.extend(gesture);
    }
    Input { pointer: *pointer, ..input }
}

fn button(code: MouseButton) -> Option<Button> {
    [Button::Primary, Button::Secondary, Button::Middle].get(code as usize).copied()
}

fn key(code: Code) -> Option<Key> {
    Some(match code {
        Code::Escape => Key::Escape,
        Code::Return | Code::NumpadEnter => Key::Enter,
        Code::Tab => Key::Tab,
        Code::Back => Key::Backspace,
        Code::Home => Key::Home,
        Code::Left => Key::Left,
        Code::Right => Key::Right,
        Code::Up => Key::Up,
        Code::Down => Key::Down,
        _ if (Code::F1..=Code::F12).contains(&code) => Key::Function(code as u8 - Code::F1 as u8 + 1),
        _ => return None,
    })
}
