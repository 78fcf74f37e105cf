//! Notices, finds and the run summary.

use super::theme::{self, GOLD, RED, dim};
use super::{button, scroll};
use crate::Player;
use nullwell_model::queries::{AskFinds, AskSummary};
use nullwell_model::{Epoch, Life};
use nullwell_scene::egui::{Align2, Context, Rect, RichText, Ui};
use nullwell_session::Request;

const FINDS_SHOWN: usize = 300;

pub(super) fn notices(context: &Context, room: Rect, player: &Player, above_summary: bool) {
    if player.notices.shown.is_empty() {
        return;
    }
    theme::plate(
        context,
        "notices",
        room,
        if above_summary { Align2::RIGHT_TOP } else { Align2::RIGHT_BOTTOM },
        300.0,
        |ui| {
            for notice in &player.notices.shown {
                if !notice.title.is_empty() {
                    ui.colored_label(if notice.is_problem { RED } else { GOLD }, &notice.title);
                }
                ui.label(&notice.text);
            }
        },
    );
}

pub(super) fn finds(ui: &mut Ui, player: &mut Player) {
    ui.checkbox(&mut player.notices.quiet, "Quiet notices")
        .on_hover_text("Finds are listed here, and do not pop up (M)");
    let Some(finds) = theme::answer(ui, &player.status.snapshot, AskFinds::default()) else { return };
    scroll(ui, |ui| {
        summary_rows(ui, player);
        ui.separator();
        if finds.is_empty() {
            ui.label(dim("Nothing has been found yet."));
        }
        let rows: Vec<_> = finds
            .iter()
            .rev()
            .take(FINDS_SHOWN)
            .map(|find| (find.step.to_string(), format!("{} {}", find.icon, find.text)))
            .collect();
        theme::table(ui, 36.0, rows.iter().map(|(step, text)| (step.as_str(), text.as_str())));
    });
}

fn summary_rows(ui: &mut Ui, player: &Player) {
    let Some(rows) = theme::answer(ui, &player.status.snapshot, AskSummary {}) else { return };
    theme::table(ui, 60.0, rows.iter().map(|[heading, line]| (heading.as_str(), line.as_str())));
}

/// The summary shows from the return to the Source until the player moves on.
pub(super) fn is_summary_due(player: &Player, seen: &mut Option<u64>) -> bool {
    let universe = player.status.arrival;
    let is_over = player.status.snapshot.read::<Life>().epoch == Epoch::Source;
    seen.take_if(|seen| *seen == universe && !is_over);
    is_over && *seen != Some(universe)
}

pub(super) fn summary(context: &Context, room: Rect, player: &mut Player, seen: &mut Option<u64>) {
    player.notices.shown.retain(|notice| notice.is_problem || notice.title.is_empty());
    theme::plate(context, "summary", room, Align2::CENTER_BOTTOM, 480.0, |ui| {
        ui.label(RichText::new("Return to the Source").heading().color(GOLD));
        ui.horizontal_wrapped(|ui| {
            if let Some(first) = player.first_well()
                && button(ui, "Dive into Well #1", true, "Open the universe within the heaviest well")
            {
                player.requests.push(Request::Dive(first));
            }
            if button(ui, "Keep watching", false, "Put this away; the summary stays under Finds") {
                *seen = Some(player.status.arrival);
                player.requests.push(Request::Pause(false));
            }
            if button(ui, "New universe", false, "Start afresh, with another seed (N)") {
                player
                    .requests
                    .push(Request::NewUniverse { seed: None, level: player.status.snapshot.level().own });
            }
        });
        scroll(ui, |ui| summary_rows(ui, player));
    });
}
