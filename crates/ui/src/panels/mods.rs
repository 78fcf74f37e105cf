use super::theme::{self, RED, dim};
use crate::{Player, Request};
use nullwell_scene::egui::{RichText, Ui};
use nullwell_script::{ModStatus, Mods, SwitchMod};

pub(super) fn show(ui: &mut Ui, player: &mut Player) {
    let mods = player.status.snapshot.read::<Mods>();
    theme::heading(ui, "Running");
    for entry in mods.iter() {
        let mut on = entry.status == ModStatus::On;
        ui.horizontal_wrapped(|ui| {
            if ui.checkbox(&mut on, &entry.name).changed() {
                player.requests.push(Request::Order(SwitchMod { name: entry.name.clone(), on }.into()));
            }
            ui.label(dim(entry.source.as_ref().map(|source| source.path()).unwrap_or_default()).small());
        });
        if let Some(problem) = &entry.problem {
            ui.label(RichText::new(problem).monospace().color(RED));
        }
    }
    ui.separator();
    theme::heading(ui, "Bundled");
    for name in player.status.bundled.iter().filter(|name| mods.iter().all(|entry| entry.name != **name)) {
        if ui.checkbox(&mut false, name).changed() {
            player.requests.push(Request::LoadBundled(name.clone()));
        }
    }
    ui.label(dim("To write your own, run `nullwell new NAME`."));
}
