//! New universes, saves, other futures, and the switches of the view.

use super::theme::{self, RED, dim};
use super::{button, films, futures};
use crate::Player;
use nullwell_core::Level;
use nullwell_model::commands::EndLife;
use nullwell_model::{Physics, UsePhysics};
use nullwell_scene::egui::{DragValue, TextEdit, Ui};
use nullwell_session::Request;

#[derive(Default)]
pub(super) struct Form {
    seed: String,
    level: Option<u32>,
}

impl Form {
    pub fn show(&mut self, ui: &mut Ui, player: &mut Player) {
        self.new_universe(ui, player);
        for section in [view, films::show, futures::show, physics, saves] {
            ui.separator();
            section(ui, player);
        }
    }

    fn new_universe(&mut self, ui: &mut Ui, player: &mut Player) {
        theme::heading(ui, "A new universe");
        let level = self.level.get_or_insert(player.status.snapshot.level().own);
        let seed = Some(self.seed.trim()).filter(|seed| !seed.is_empty()).map(str::parse).transpose();
        ui.horizontal(|ui| {
            ui.label(dim("seed"));
            ui.add(TextEdit::singleline(&mut self.seed).hint_text("random").desired_width(90.0));
            ui.label(dim("level"));
            ui.add(DragValue::new(level).range(Level::RANGE).speed(0.05));
            match seed {
                Ok(seed) if button(ui, "Begin", false, "Start afresh, with the same mods and tuning (N)") => {
                    player.requests.push(Request::NewUniverse { seed, level: *level });
                }
                _ => {}
            }
        });
        if seed.is_err() {
            ui.colored_label(RED, "A seed is a whole number.");
        }
        if button(ui, "Return to the Source", false, "End this life now, and show its summary") {
            player.send_command(EndLife {});
        }
    }
}

fn view(ui: &mut Ui, player: &mut Player) {
    let switches = [
        ("look.rings", "Show the wells' rings", "The rings of wells and Proto Wells (O)"),
        ("look.labels", "Well labels", "In 3D, name each well and say where it really is"),
    ];
    for (switch, name, tip) in switches {
        if ui.checkbox(&mut player.is_on(switch), name).on_hover_text(tip).changed() {
            player.toggle_setting(switch);
        }
    }
}

fn physics(ui: &mut Ui, player: &mut Player) {
    let snapshot = &player.status.snapshot;
    ui.horizontal_wrapped(|ui| {
        theme::heading(ui, "Physics");
        for (name, _) in &Physics::of(snapshot).0 {
            if button(
                ui,
                name,
                Physics::chosen(snapshot).is_ok_and(|(chosen, _)| chosen == name),
                "Work gravity out this way from now on",
            ) {
                player.requests.push(Request::Command(UsePhysics { name: name.clone() }.into()));
            }
        }
    });
}

fn saves(ui: &mut Ui, player: &mut Player) {
    theme::heading(ui, "Saves");
    if button(ui, "Save", false, "Write this universe, its futures and its dives to a .nullwell file (S)") {
        player.requests.push(Request::Save);
    }
    for autosave in &player.status.resumable {
        if button(ui, format!("Resume {}", autosave.label), false, &autosave.path.display().to_string()) {
            player.requests.push(Request::Open(autosave.path.clone()));
        }
    }
}
