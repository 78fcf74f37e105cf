//! The futures that were left behind and kept, and the buttons to compare with them.

use super::button;
use super::theme::{self, RED, dim};
use crate::Player;
use nullwell_scene::egui::{Id, RichText, Ui};
use nullwell_session::{Future, KeptFuture, Request};

const RELIVE: &str = "Repeat its edits from the seed under today's rules, as a new future";

pub(super) fn show(ui: &mut Ui, player: &mut Player) {
    theme::heading(ui, "Other futures");
    let is_comparing = player.status.other.is_some();
    let tip = "Split the screen. What you change from now on changes the left future only.";
    if button(ui, if is_comparing { "Stop comparing" } else { "Compare from here" }, is_comparing, tip) {
        player.requests.push(Request::Compare((!is_comparing).then_some(Future::Unchanged)));
    }
    if player.status.history.first > 0 {
        ui.horizontal_wrapped(|ui| {
            if button(ui, "Relive", false, RELIVE) {
                player.requests.push(Request::Rerun(None));
            }
            ui.label(dim(format!("Up to Tempo {}, it ran under other rules.", player.status.history.first)));
        });
    }
    if player.status.history.kept.is_empty() {
        ui.label(dim("Drag the timeline back and change something: the old future is kept here."));
    }
    for (place, future) in player.status.history.kept.iter().enumerate().rev() {
        ui.label(dim(format!("Left at Tempo {}, and ran until {}", future.left_at, future.end)));
        ui.horizontal(|ui| player.requests.extend(choices(ui, place, future)));
    }
}

fn choices(ui: &mut Ui, place: usize, future: &KeptFuture) -> Option<Request> {
    let mut request = None;
    let mut offer = |is_offered: bool, text: &str, tip: &str, choice: Request| {
        if is_offered && button(ui, text, false, tip) {
            request = Some(choice);
        }
    };
    let is_whole = future.first.is_some();
    offer(is_whole, "Go", "Go over to the end of that future, and keep this one", Request::Switch(place));
    offer(
        is_whole,
        "Compare",
        "Show that future beside this one",
        Request::Compare(Some(Future::Kept(place))),
    );
    offer(future.first != Some(0), "Relive", RELIVE, Request::Rerun(Some(place)));

    // Forgetting cannot be undone, so it needs a second click, on another button.
    let confirm_id = Id::unique("future to forget");
    let identity = Some((place, future.left_at, future.end));
    let is_confirming = ui.data(|data| data.get_temp(confirm_id)) == Some(identity);
    if button(
        ui,
        if is_confirming { "Keep" } else { "Forget" },
        false,
        "Forgetting a future makes saves smaller",
    ) {
        ui.data_mut(|data| data.insert_temp(confirm_id, identity.filter(|_| !is_confirming)));
    }
    if is_confirming
        && button(
            ui,
            RichText::new("Really forget").color(RED),
            false,
            "Drop that future. It cannot be undone",
        )
    {
        ui.data_mut(|data| data.insert_temp(confirm_id, identity.filter(|_| false)));
        request = Some(Request::Forget(place));
    }
    request
}
