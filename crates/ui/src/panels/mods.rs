//! The running mods and the available ones, both the user's own and the bundled.

use super::theme::{self, RED, dim};
use super::{button, what_if};
use crate::Player;
use nullwell_scene::egui::{RichText, Ui};
use nullwell_script::{Listing, Manifest, ModStatus, Mods, SwitchMod};
use nullwell_session::{Notification, Request};
use std::path::Path;
use std::time::{Duration, Instant};

/// While the panel is open, the mods folder is read this often.
const REFRESH: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct ModList {
    listed: Option<(Instant, Vec<Listing>)>,
}

impl ModList {
    pub fn show(&mut self, ui: &mut Ui, player: &mut Player) {
        self.listed.take_if(|(read, _)| player.now > *read + REFRESH);
        let (_, listed) = self.listed.get_or_insert_with(|| (player.now, player.shelf.list()));
        let mods = player.status.snapshot.read::<Mods>().clone();
        running(ui, player, &mods);

        let waiting =
            listed.iter().filter(|listing| mods.iter().all(|entry| entry.name != listing.manifest.name));
        let (own, bundled): (Vec<_>, Vec<_>) = waiting.partition(|listing| listing.path.is_some());
        if let Some(folder) = player.shelf.folder.clone() {
            ui.separator();
            ui.horizontal(|ui| {
                theme::heading(ui, "In your mods folder");
                if button(ui, "Open it", false, &folder.display().to_string()) {
                    open(&folder, player);
                }
            });
            own.into_iter().for_each(|listing| offer(ui, player, listing));
            ui.label(
                dim(
                    "Put a pack, a mod's folder or a .lua file there. \"nullwell new NAME\" starts your own.",
                )
                .small(),
            );
        }
        ui.separator();
        theme::heading(ui, "Bundled");
        // The `tuning` mod does nothing until its file is edited.
        bundled
            .into_iter()
            .filter(|listing| listing.manifest.name != "tuning")
            .for_each(|listing| offer(ui, player, listing));
    }
}

fn running(ui: &mut Ui, player: &mut Player, mods: &Mods) {
    theme::heading(ui, "Running");
    if mods.iter().next().is_none() {
        ui.label(dim("None yet."));
    }
    for entry in mods.iter() {
        let manifest = entry.source.as_ref().and_then(|source| Manifest::of(source).ok()).unwrap_or_default();
        let mut on = entry.status == ModStatus::On;
        ui.horizontal_wrapped(|ui| {
            let switched = !on;
            let words = if on { "What if it were off" } else { "What if it were on" };
            let switch = || Request::Command(SwitchMod { name: entry.name.clone(), on: switched }.into());
            player.requests.extend(ui.checkbox(&mut on, &entry.name).changed().then(switch));
            player.requests.extend(what_if::button(ui, words, switch));
            let path = entry.source.as_ref().map(|source| source.path()).unwrap_or_default();
            ui.label(dim(format!("{} {path}", manifest.version).trim()).small());
        });
        match &entry.problem {
            Some(problem) => ui.label(RichText::new(problem).monospace().color(RED)),
            None => ui.label(dim(manifest.description).small()),
        };
    }
}

fn offer(ui: &mut Ui, player: &mut Player, Listing { manifest, path }: &Listing) {
    ui.horizontal(|ui| {
        let load = || Request::LoadMod(path.clone().unwrap_or_else(|| manifest.name.clone().into()));
        player.requests.extend(ui.checkbox(&mut false, &manifest.name).changed().then(load));
        player.requests.extend(what_if::button(ui, "What if", load));
        ui.label(dim(&manifest.version).small());
    });
    ui.label(dim(&manifest.description).small());
}

/// Shows the folder in the desktop's file manager.
fn open(folder: &Path, player: &mut Player) {
    let made = std::fs::create_dir_all(folder).map_err(|error| error.to_string());
    let place = folder.display();
    player.show_message(match made.and_then(|()| opener::open(folder).map_err(|error| error.to_string())) {
        Ok(()) => Notification::News(format!("Your mods folder is {place}")),
        Err(error) => Notification::Problem(format!("{place} cannot be opened: {error}")),
    });
}
