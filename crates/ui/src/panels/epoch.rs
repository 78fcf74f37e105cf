//! The banner along the top: the invitation to draw, and later the story and what to try.

use super::theme::{self, GOLD, TRACK, dim};
use super::{Tab, button, what_if};
use crate::Player;
use crate::story::Story;
use nullwell_model::{Epoch, Life};
use nullwell_scene::View;
use nullwell_scene::egui::{Align2, Button, Context, Rect, RichText, Sense, Ui, vec2};
use nullwell_session::Request;

pub(super) fn show(
    context: &Context,
    room: Rect,
    player: &mut Player,
    seen: &mut Option<u64>,
    open: &mut Option<Tab>,
) -> Rect {
    theme::plate(context, "epoch", room, Align2::CENTER_TOP, 580.0, |ui| {
        if player.status.awaiting_paint {
            return invite(ui, player);
        }
        let Story { title, line, progress } = Story::of(&player.status);
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(title).color(GOLD));
            ui.label(dim("·"));
            ui.label(&line);
        });
        let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 3.0), Sense::hover());
        ui.painter().rect_filled(track, 1.5, TRACK);
        ui.painter().rect_filled(track.with_max_x(track.left() + progress * track.width()), 1.5, GOLD);
        if *seen != Some(player.status.family) {
            show_question(ui, player, &line, seen, open);
        }
    })
}

/// The scenario's hint and its "What if" buttons. `shown_line` is on the banner already, so it is not repeated.
fn show_question(
    ui: &mut Ui,
    player: &mut Player,
    shown_line: &str,
    seen: &mut Option<u64>,
    open: &mut Option<Tab>,
) {
    let Some(question) = &player.status.question else { return };
    if !question.hint.is_empty() && question.hint != shown_line {
        ui.label(dim(&question.hint));
    }
    ui.horizontal_wrapped(|ui| {
        // There is nothing to compare yet, so keep the gallery button that the invitation had here.
        if player.status.snapshot.read::<Life>().epoch < Epoch::Physical {
            player.is_browsing |=
                button(ui, "Pick a question, from the gallery", false, "This universe waits meanwhile (G)");
            return;
        }
        ui.label("What if");
        for (words, change) in &question.offers {
            player.requests.extend(what_if::button(ui, words, || change.clone()));
        }
        let mut link =
            |text, tip| ui.add(Button::new(text).small().sense(Sense::CLICK)).on_hover_text(tip).clicked();
        if link("more…", "Every setting has its own buttons, under Tune") {
            *open = Some(Tab::Tune);
        }
        if link("×", "Put this away") {
            *seen = Some(player.status.family);
        }
    });
}

fn invite(ui: &mut Ui, player: &mut Player) {
    let title = match player.status.relative().well {
        Some((_, rank)) => format!("Inside Well #{rank}: draw its universe"),
        None if player.camera.view == View::Flat => "Draw on the field".to_owned(),
        None => "Draw on the torus".to_owned(),
    };
    ui.label(RichText::new(title).heading().color(GOLD));
    ui.label("Every stroke sends out a pulse, and a universe grows where the pulses meet.");
    ui.horizontal_wrapped(|ui| {
        if button(ui, "Begin", true, "Start now (Space)") {
            player.requests.push(Request::Pause(false));
        }
        player.is_browsing |= button(ui, "Or pick a question", false, "Open the gallery (G)");
        if let Some(parent) = player.status.relative().parent {
            if button(ui, "Go back up", false, "Return to the parent universe (U)") {
                player.requests.push(Request::Visit(parent));
            }
        } else if let Some(last) = player.status.resumable.first()
            && button(ui, format!("Resume {}", last.label), false, "Go on with the universe that you left")
        {
            player.requests.push(Request::Open(last.path.clone()));
        }
        if !player.pointer.is_held() {
            ui.label(dim(format!(
                "It begins by itself in {:.0}",
                player.time_until_auto_start().as_secs_f64().ceil()
            )));
        }
    });
}
