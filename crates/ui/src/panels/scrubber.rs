//! The timeline: drag it to any step that has been simulated.

use super::theme::{CYAN, GOLD, GREEN, TEXT, TRACK, VIOLET};
use crate::Player;
use nullwell_core::Event;
use nullwell_model::Life;
use nullwell_model::events::{Ascendant, Merger};
use nullwell_scene::egui::{Color32, Rangef, Rect, Sense, Ui, pos2, vec2};
use nullwell_session::Request;

pub(super) fn show(ui: &mut Ui, player: &mut Player) {
    let status = &player.status;
    let history = &status.history;
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::CLICK | Sense::DRAG);
    let track = area.shrink2(vec2(7.0, 8.0));
    let span = history.end.max(status.snapshot.read::<Life>().end).max(1) as f32;
    let x_of = |step: u64| track.left() + track.width() * step as f32 / span;
    let step_at = |x: f32| {
        (((x - track.left()) / track.width() * span).round() as u64).clamp(history.first, history.end)
    };

    let painter = ui.painter();
    painter.rect_filled(track, 2.0, TRACK);
    painter.rect_filled(
        Rect::from_x_y_ranges(x_of(history.first)..=x_of(history.end), track.y_range()),
        2.0,
        Color32::from_rgb(0x4b, 0x5c, 0x94),
    );
    for mark in &history.marks {
        let (color, height) = match mark.event.as_str() {
            Merger::NAME => (CYAN.gamma_multiply(0.6), 6.0),
            Ascendant::NAME => (GOLD, 10.0),
            _ => (VIOLET, 10.0),
        };
        painter.vline(
            x_of(mark.step),
            Rangef::new(track.center().y - height, track.center().y),
            (1.0, color),
        );
    }
    for step in &history.edits {
        painter.vline(x_of(*step), Rangef::new(track.center().y, area.bottom()), (1.5, GREEN));
    }
    let shown = status.seeking.unwrap_or(status.snapshot.step());
    painter.circle_filled(pos2(x_of(shown), track.center().y), 5.5, TEXT);

    let wanted =
        response.interact_pointer_pos().map(|pointer| step_at(pointer.x)).filter(|step| *step != shown);
    if let Some(pointer) = response.hover_pos() {
        let mut key = "Violet: novas. Cyan: mergers. Gold: Ascendants. Green: edits.".to_owned();
        if history.first > 0 {
            key += &format!(
                "\nUp to Tempo {}, it ran under other rules: see Relive, under Universe.",
                history.first
            );
        }
        response.on_hover_text_at_pointer(format!(
            "Go to Tempo {}. An edit in the past starts a new future.\n{key}",
            step_at(pointer.x)
        ));
    }
    player.requests.extend(wanted.map(Request::Seek));
}
