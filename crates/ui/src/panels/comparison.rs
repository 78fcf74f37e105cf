//! The strip under two futures: how they differ, measure by measure.

use super::button;
use super::plots::Measure;
use super::theme::{self, GAP, dim};
use crate::Player;
use nullwell_scene::egui::{Align, Align2, Context, Label, Layout, Rect, ScrollArea, Ui, vec2};
use nullwell_session::Request;

/// The least width of a plot, and the height of the words over it.
const PLOT_WIDTH: f32 = 190.0;
const WORDS: f32 = 44.0;

pub(super) fn show(context: &Context, room: Rect, player: &mut Player, has_plots: bool) -> Rect {
    theme::plate(context, "comparison", room, Align2::CENTER_BOTTOM, room.width(), |ui| {
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| header(ui, player)));
        if has_plots {
            plots(ui, player, (0.15 * room.height()).clamp(56.0, 140.0));
        }
    })
}

/// From right to left.
fn header(ui: &mut Ui, player: &mut Player) {
    let (step, history) = (player.status.snapshot.step(), &player.status.history);
    let parting = history.parting.map(|parting| parting.max(history.first));
    let can_film = parting.filter(|parting| *parting < history.end && !player.filming.is_recording);
    if button(ui, "Stop comparing", false, "Go on with the left future alone") {
        player.requests.push(Request::Compare(None));
    }
    if let Some(parting) = can_film
        && button(ui, "Film it", true, "Go back to where they part, and record both up to now")
    {
        player.film_again(parting);
    }
    let words = match (parting, &player.status.question) {
        _ if player.filming.retake.is_some() => {
            format!("Filming: Tempo {step} of {}", player.status.history.end)
        }
        (Some(0), Some(question)) if ui.available_width() > 600.0 => {
            format!("Tempo {step}. {}", question.hint)
        }
        (Some(parting), _) => {
            format!("Tempo {step}. They part at {parting}; your edits change the left one.")
        }
        (None, _) => format!("Tempo {step}. Change something: only the left one will have it."),
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(words).truncate()));
}

fn plots(ui: &mut Ui, player: &Player, height: f32) {
    let status = &player.status;
    let mut measures = Measure::all([&status.snapshot].into_iter().chain(&status.other));
    measures.sort_by_key(|measure| !measure.differs());
    // A little of the past that they share shows where they part.
    let (now, parting) = (status.snapshot.step(), status.history.parting.unwrap_or(0));
    let from = parting.min(now).saturating_sub(now.saturating_sub(parting) / 3 + 60);
    let room = ui.available_width() + GAP;
    let size = vec2(room / (room / PLOT_WIDTH).floor().clamp(1.0, 6.0) - GAP, height + WORDS);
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
