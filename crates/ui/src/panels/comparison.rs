//! The strip under two futures: how they differ, measure by measure.

use super::plots::Measure;
use super::theme::{self, GAP, dim};
use super::{button, films};
use crate::Player;
use nullwell_scene::egui::{Align, Align2, Context, Label, Layout, Rect, ScrollArea, Ui, vec2};
use nullwell_session::Request;

/// In points: the minimum width of a plot, and the height of the text above it.
const MIN_PLOT_WIDTH: f32 = 190.0;
const HEADER_HEIGHT: f32 = 44.0;

pub(super) fn show(context: &Context, room: Rect, player: &mut Player, has_plots: bool) -> Rect {
    theme::plate(context, "comparison", room, Align2::CENTER_BOTTOM, room.width(), |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, player, (0.2 * room.width()).min(280.0));
                let label = Label::new(status_text(player, ui.available_width())).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label));
            })
        });
        if has_plots {
            plots(ui, player, (0.15 * room.height()).clamp(64.0, 140.0));
        }
    })
}

/// The strip's buttons, from right to left.
fn buttons(ui: &mut Ui, player: &mut Player, caption_width: f32) {
    let history = &player.status.history;
    let tip = "Stop comparing, and go on with this future. The other is kept under Universe";
    let parting =
        history.parting.map(|parting| parting.max(history.first)).filter(|parting| *parting < history.end);
    for (text, request) in [("Keep right", Request::TakeOther), ("Keep left", Request::Compare(None))] {
        player.requests.extend(button(ui, text, false, tip).then_some(request));
    }
    let can_film = parting.filter(|_| !player.filming.is_recording && !player.status.rerunning);
    let is_clicked = ui.add_enabled_ui(can_film.is_some(), |ui| {
        button(ui, "Film it", true, "Record both, from where they part until now")
    });
    can_film.filter(|_| is_clicked.inner).into_iter().for_each(|parting| player.film_again(parting));
    films::caption(ui, player, caption_width);
    films::play(ui, player);
}

/// The state of the comparison, in as much detail as fits the width.
fn status_text(player: &Player, width: f32) -> String {
    let status = &player.status;
    let step = status.snapshot.step();
    let (short, more) = match (status.history.parting, &status.question) {
        _ if player.filming.retake.is_some() => (format!("Filming: {step} of {}.", status.history.end), ""),
        _ if status.rerunning => (
            format!("Running it again: {step} of {}.", status.seeking.unwrap_or(step)),
            "That setting acts early in a life, so the left future starts over.",
        ),
        (Some(0), Some(question)) if width > 700.0 => (format!("Tempo {step}."), question.hint.as_str()),
        (Some(parting), _) => {
            (format!("Tempo {step}; forked at {parting}."), "Your edits change the left future.")
        }
        (None, _) => ("Now change something.".into(), "Only the left future will have it."),
    };
    if width > 420.0 { format!("{short} {more}") } else { short }
}

fn plots(ui: &mut Ui, player: &Player, height: f32) {
    let status = &player.status;
    let mut measures = Measure::all([&status.snapshot].into_iter().chain(&status.other));
    // Measures that differ come first, by when they diverged, so the order is stable as more diverge.
    measures.sort_by_key(|measure| measure.first_difference().unwrap_or(u64::MAX));
    // Include a little of the shared past, to show where the futures fork.
    let now = status.snapshot.step();
    let parting = status.history.parting.unwrap_or(0);
    let from = parting.min(now).saturating_sub(now.saturating_sub(parting) / 3 + 60);
    let room = ui.available_width() + GAP;
    let size = vec2(room / (room / MIN_PLOT_WIDTH).floor().clamp(1.0, 6.0) - GAP, height + HEADER_HEIGHT);
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.set_height(size.y);
            ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
            if measures.is_empty() {
                ui.label(dim("The plots begin at the Physical Nova."));
            }
            for measure in measures {
                ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                    ui.set_width(size.x);
                    measure.show(ui, &status.history, from, height);
                });
            }
        });
    });
}
