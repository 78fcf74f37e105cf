use super::theme::{self, RED, dim};
use crate::Player;
use nullwell_scene::egui::{RichText, Ui};
use nullwell_script::{ModStatus, Mods, SwitchMod};
use nullwell_session::Request;

pub(super) fn show(ui: &mut Ui, player: &mut Player) {
    let mods = player.status.snapshot.read::<Mods>();
    theme::heading(ui, "Running");
    if mods.iter().next().is_none() {
        ui.label(dim("None yet."));
    }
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
    for (name, about) in
        player.bundled.iter().filter(|(name, _)| mods.iter().all(|entry| entry.name != *name))
    {
        if ui.checkbox(&mut false, name).changed() {
            player.requests.push(Request::LoadBundled(name.clone()));
        }
        ui.label(dim(about).small());
    }
    ui.separator();
    ui.label(dim("Start your own with the command \"nullwell new NAME\", and load it with --mod."));
}
