//! The left side: readouts, the tree of universes, the mods' errors, and the selected well's card.

use super::theme::{self, RED, dim};
use super::{card, family, scroll};
use crate::Player;
use nullwell_scene::Scene;
use nullwell_scene::egui::{Align2, Context, Rect, RichText};
use nullwell_script::Mods;

pub(super) fn show(context: &Context, room: Rect, player: &mut Player, scene: &Scene) -> Rect {
    theme::plate(context, "readouts", room, Align2::LEFT_TOP, 250.0, |ui| {
        scroll(ui, |ui| {
            let snapshot = player.status.snapshot.clone();
            ui.horizontal_wrapped(|ui| {
                ui.label(format!("Tempo {}", snapshot.step())).on_hover_text("The number of steps so far");
                ui.label(dim(format!("seed {} · level {}", snapshot.seed(), snapshot.level().own)).small());
            });
            for readout in &scene.readouts {
                let label = ui.label(&readout.text);
                if !readout.tooltip.is_empty() {
                    label.on_hover_text(&readout.tooltip);
                }
            }
            for file in &player.status.watching {
                let text = dim(file.to_string()).small();
                ui.label(if file.is_in_force { text } else { text.color(RED) })
                    .on_hover_text("Save this file, and the universe changes as it runs");
            }
            for problem in snapshot.read::<Mods>().iter().filter_map(|entry| entry.problem.as_deref()) {
                ui.label(RichText::new(problem.lines().next().unwrap_or_default()).color(RED))
                    .on_hover_text(problem);
            }
            family::show(ui, player);
            card::show(ui, player, scene);
        });
    })
}

pub(super) fn has_mod_errors(player: &Player) -> bool {
    player.status.snapshot.read::<Mods>().iter().any(|entry| entry.problem.is_some())
}
