//! The Lua console, with history and completion.

use super::theme::{RED, TEXT, dim};
use crate::Player;
use nullwell_scene::egui::text::{CCursor, CCursorRange};
use nullwell_scene::egui::{Id, Key, Modifiers, RichText, ScrollArea, TextEdit, Ui};
use nullwell_script::completions;
use nullwell_session::{Notification, Request};

const MAX_CANDIDATES_SHOWN: usize = 12;

#[derive(Default)]
pub(super) struct Console {
    line: String,
    history: Vec<String>,
    /// How far back in the history the current line came from.
    back: usize,
    /// Frames until the line takes the keyboard focus. The delay skips the key that opened the console.
    focus_in: Option<u8>,
}

impl Console {
    pub fn take_focus(&mut self) {
        self.focus_in = Some(2);
    }

    pub fn show(&mut self, ui: &mut Ui, player: &mut Player) {
        let id = Id::unique("console line");
        let candidates =
            if self.line.is_empty() { Vec::new() } else { completions(&player.status.snapshot, &self.line) };
        let replaced = ui.memory(|memory| memory.has_focus(id)) && self.handle_keys(ui, &candidates);
        let edit = TextEdit::singleline(&mut self.line).id(id).code_editor().desired_width(f32::INFINITY);
        let mut edit = edit.hint_text("world.wells()[1].mass").show(ui);
        if replaced {
            edit.state
                .cursor
                .set_char_range(Some(CCursorRange::one(CCursor::new(self.line.chars().count()))));
            edit.state.store(ui.ctx(), id);
        }
        if edit.response.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !self.line.trim().is_empty()
        {
            let line = std::mem::take(&mut self.line);
            player.show_message(Notification::Printed(format!("> {line}")));
            player.requests.push(Request::Console(line.clone()));
            self.history.push(line);
            (self.back, self.focus_in) = (0, Some(0));
        }
        if self.focus_in == Some(0) {
            edit.response.request_focus();
        }
        self.focus_in = self.focus_in.and_then(|frames| frames.checked_sub(1));

        let last_part = |candidate: &String| {
            candidate
                .trim_end_matches(['.', '('])
                .rsplit(['.', ' ', '('])
                .next()
                .unwrap_or_default()
                .to_owned()
        };
        let hint = candidates.iter().take(MAX_CANDIDATES_SHOWN).map(last_part).collect::<Vec<_>>().join("  ");
        ui.label(
            dim(if hint.is_empty() { "Enter runs a line of Lua. Tab completes; Up recalls." } else { &hint })
                .small(),
        );
        ScrollArea::vertical().auto_shrink([false, true]).stick_to_bottom(true).show(ui, |ui| {
            for reply in player.console.iter().filter(|reply| !reply.text.is_empty()) {
                ui.label(RichText::new(&reply.text).monospace().color(if reply.failed { RED } else { TEXT }));
            }
        });
    }

    /// Handles Tab (completion), Up and Down (history), and returns whether the line was replaced.
    fn handle_keys(&mut self, ui: &Ui, candidates: &[String]) -> bool {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let completes = pressed(Key::Tab);
        let up = pressed(Key::ArrowUp);
        let down = pressed(Key::ArrowDown);
        if let Some(first) = candidates.first().filter(|_| completes) {
            let is_common = |(place, letter): &(usize, char)| {
                candidates.iter().all(|candidate| candidate.chars().nth(*place) == Some(*letter))
            };
            self.line = first.chars().enumerate().take_while(is_common).map(|(_, letter)| letter).collect();
        } else if up || down {
            self.back = (self.back + usize::from(up)).saturating_sub(down.into()).min(self.history.len());
            self.line = self.history.get(self.history.len() - self.back).cloned().unwrap_or_default();
        }
        completes || up || down
    }
}
