//! The tree of universes that dives have made. A click goes to one.

use super::button;
use super::theme::{self, dim};
use crate::Player;
use nullwell_model::queries::AskLineage;
use nullwell_scene::egui::{Rangef, ScrollArea, Sense, Ui, vec2};
use nullwell_session::{Relative, Request};

const INDENT: f32 = 11.0;
/// Deeper universes are indented no further, so that their names still fit.
const MAX_INDENTS: usize = 7;
const MAX_HEIGHT: f32 = 150.0;

pub(super) fn show(ui: &mut Ui, player: &mut Player) {
    let status = &player.status;
    if status.relatives.len() < 2 {
        return;
    }
    ui.separator();
    theme::heading(ui, "Universes");
    let list = ScrollArea::vertical().id_salt("universes").auto_shrink([false, true]).max_height(MAX_HEIGHT);
    list.min_scrolled_height(MAX_HEIGHT).show(ui, |ui| {
        for relative in &status.relatives {
            let is_here = relative.place == status.place;
            let row = ui.horizontal(|ui| {
                indent(ui, relative.depth);
                if button(ui, name(relative), is_here, &tip(relative, is_here)) && !is_here {
                    player.requests.push(Request::Visit(relative.place));
                }
                ui.label(dim(format!("Tempo {}", relative.step)).small());
            });
            let shown = ui.scope_id().with("shown");
            if is_here && ui.data(|data| data.get_temp(shown)) != Some(status.arrival) {
                ui.data_mut(|data| data.insert_temp(shown, status.arrival));
                row.response.scroll_to_me(None);
            }
        }
    });
    if let Some(parent) = status.snapshot.query(AskLineage {}).and_then(|mut lineage| lineage.pop()) {
        ui.label(dim(format!("Its clock runs at {:.3} of its parent's.", parent.clock)).small());
    }
}

/// Indents a child, and draws the corner that joins it to its parent.
fn indent(ui: &mut Ui, depth: usize) {
    if depth > 0 {
        let size = vec2(INDENT * depth.min(MAX_INDENTS) as f32, ui.spacing().interact_size.y);
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        let (x, y) = (area.right() - INDENT / 2.0, area.center().y);
        ui.painter().vline(x, Rangef::new(area.top() - 2.0, y), (1.0, theme::DIM));
        ui.painter().hline(Rangef::new(x, area.right() + 2.0), y, (1.0, theme::DIM));
    }
}

fn name(relative: &Relative) -> String {
    relative.well.map_or_else(|| format!("Seed {}", relative.seed), |(_, rank)| format!("In Well #{rank}"))
}

fn tip(&Relative { well, seed, level, epoch, .. }: &Relative, is_here: bool) -> String {
    let within = well.map_or("The first universe".into(), |(id, rank)| {
        format!("Within {id}, which was #{rank} at the dive")
    });
    let action = if is_here { "You are here." } else { "Click to go there, as you left it." };
    format!("{within}: seed {seed}, level {level}, {} epoch. {action}", epoch.word())
}
