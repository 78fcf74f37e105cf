//! The left side: readouts, the tree of universes, the mods' troubles, and the chosen well's card.

use super::theme::{self, CYAN, GOLD, RED, dim};
use super::{card, family, scroll};
use crate::Player;
use nullwell_scene::Scene;
use nullwell_scene::egui::{self, Align2, Context, FontId, Rect, RichText, pos2};
use nullwell_script::Mods;

pub(super) fn show(context: &Context, room: Rect, player: &mut Player, scene: &Scene) -> Rect {
    theme::plate(context, "readouts", room, Align2::LEFT_TOP, 250.0, |ui| {
        scroll(ui, |ui| {
            let snapshot = player.status.snapshot.clone();
            ui.horizontal_wrapped(|ui| {
                ui.label(format!("Tempo {}", snapshot.step())).on_hover_text("The number of pulses so far");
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
            if player.recording {
                ui.colored_label(RED, "Recording. R ends it.");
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

/// Parts two futures and says which is which, and gives the top of those words.
pub(super) fn name_futures(context: &Context, room: Rect) -> f32 {
    const SIZE: f32 = 15.0;
    let (painter, screen) = (context.layer_painter(egui::LayerId::background()), context.content_rect());
    painter.vline(screen.center().x, screen.y_range(), (8.0, egui::Color32::BLACK));
    painter.vline(screen.center().x, screen.y_range(), (1.0, theme::DIM));
    for (side, corner, text, color) in
        [(-1.0, Align2::RIGHT_BOTTOM, "This future", GOLD), (1.0, Align2::LEFT_BOTTOM, "The other", CYAN)]
    {
        painter.text(
            pos2(screen.center().x + 12.0 * side, room.bottom()),
            corner,
            text,
            FontId::proportional(SIZE),
            color,
        );
    }
    room.bottom() - SIZE
}
