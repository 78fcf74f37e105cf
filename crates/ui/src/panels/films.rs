//! The recorder's widgets, which several panels use.

use super::button;
use super::theme::{self, dim};
use crate::{Capture, Player};
use nullwell_scene::egui::{TextEdit, Ui};
use nullwell_session::Notification;

const MAX_CAPTION_LETTERS: usize = 200;

/// The "Pictures and films" section of the Universe panel.
pub(super) fn show(ui: &mut Ui, player: &mut Player) {
    theme::heading(ui, "Pictures and films");
    ui.horizontal_wrapped(|ui| {
        if button(ui, "Screenshot", false, "Write this frame as a PNG, without the panels (P)") {
            player.captures.push(Capture::Screenshot);
        }
        ui.label(dim("Record as"));
        let filming = &mut player.filming;
        for (place, format) in filming.formats.iter().enumerate() {
            if button(ui, format.to_uppercase(), place == filming.format, "The kind of file of the next film")
            {
                filming.format = place;
            }
        }
        play(ui, player);
    });
    if player.filming.formats.len() == 1 {
        ui.label(dim("MP4 and WebM need ffmpeg, which is not on the path.").small());
    }
    caption(ui, player, f32::INFINITY);
}

pub(super) fn caption(ui: &mut Ui, player: &mut Player, width: f32) {
    let field = TextEdit::singleline(&mut player.filming.caption).char_limit(MAX_CAPTION_LETTERS);
    ui.add(field.hint_text("Film caption").desired_width(width))
        .on_hover_text("With none, it has the scenario's title");
}

/// A button for the last film, if there is one.
pub(super) fn play(ui: &mut Ui, player: &mut Player) {
    let Some(film) = player.filming.written.as_deref().and_then(|film| std::path::absolute(film).ok()) else {
        return;
    };
    if button(ui, "▶ Play film", false, &format!("Play {}", film.display())) {
        let played = opener::open(&film);
        player.show_message(played.map_or_else(
            |error| Notification::Problem(format!("{} cannot be opened: {error}", film.display())),
            |()| Notification::wrote(&film),
        ));
    }
}
