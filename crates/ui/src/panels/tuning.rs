//! Every setting, with search, reset, undo and "Save as mod".

use super::theme::{self, GOLD, GREEN, dim};
use super::{button, scroll, value, what_if};
use crate::Player;
use nullwell_core::settings::{Assignment, Setting};
use nullwell_core::{AnyCommand, Configure, Layer, ResetSetting, Snapshot, Value};
use nullwell_scene::egui::{TextEdit, Ui};
use nullwell_session::Request;
use std::collections::{BTreeMap, HashMap};

#[derive(Default)]
pub(super) struct Tuning {
    search: String,
    mod_name: String,
    /// For each edit, the setting's name and its previous live assignment.
    undo: Vec<(String, Option<Assignment>)>,
    /// The universe that those edits were made in.
    undo_of: u64,
    /// The setting that is being dragged. A whole drag is undone as one edit.
    dragging: Option<String>,
    /// For each setting shown, its last value, and how often that has been changed from outside.
    last_shown: HashMap<String, (Value, u32)>,
}

impl Tuning {
    pub fn show(&mut self, ui: &mut Ui, player: &mut Player) {
        let settings = player.status.snapshot.all_settings();
        if !ui.input(|input| input.pointer.any_down()) {
            self.dragging = None;
        }
        if std::mem::replace(&mut self.undo_of, player.status.arrival) != self.undo_of {
            self.undo.clear();
        }
        self.header(ui, player);
        ui.separator();
        let words: Vec<_> = self.search.split_whitespace().map(str::to_lowercase).collect();
        let mut list = |ui: &mut Ui, listed: &mut dyn Iterator<Item = &Setting>| {
            listed.for_each(|setting| {
                player.requests.extend(self.row(ui, setting, &player.status.snapshot).map(Request::Command));
                player.requests.extend(what_if::row(ui, setting));
                ui.add_space(7.0);
            });
        };
        scroll(ui, |ui| {
            if !words.is_empty() {
                let text = |setting: &Setting| {
                    format!("{} {}", setting.declaration.name, setting.declaration.help).to_lowercase()
                };
                let mut found: Vec<_> = settings
                    .iter()
                    .filter(|setting| words.iter().all(|word| text(setting).contains(word)))
                    .collect();
                found.sort_by_key(|setting| {
                    (
                        !setting.declaration.featured,
                        nullwell_core::settings::is_look(&setting.declaration.name),
                    )
                });
                return if !found.is_empty() {
                    list(ui, &mut found.into_iter())
                } else {
                    _ = ui.label(dim("No setting has those words."))
                };
            }
            let of_mods = settings.layers().declarations();
            list(ui, &mut of_mods.filter_map(|declaration| settings.get(&declaration.name).ok()));
            list(ui, &mut settings.iter().filter(|setting| setting.declaration.featured));
            let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for setting in settings.iter() {
                groups
                    .entry(setting.declaration.name.rsplit_once('.').unwrap_or_default().0)
                    .or_default()
                    .push(setting);
            }
            theme::heading(ui, "Every setting");
            for (group, members) in groups {
                ui.collapsing(group, |ui| list(ui, &mut members.into_iter()));
            }
        });
    }

    fn header(&mut self, ui: &mut Ui, player: &mut Player) {
        ui.horizontal(|ui| {
            if ui
                .add_enabled_ui(!self.undo.is_empty(), |ui| {
                    button(ui, "Undo", false, "Take back the last change")
                })
                .inner
            {
                player.requests.extend(self.undo.pop().map(|(name, before)| match before {
                    Some(before) => {
                        Request::Command(Configure { layer: Layer::Live, assignments: vec![before] }.into())
                    }
                    None => Request::Command(ResetSetting { name }.into()),
                }));
            }
            ui.add(
                TextEdit::singleline(&mut self.search)
                    .hint_text("Search the settings")
                    .desired_width(f32::INFINITY),
            );
        });
        ui.horizontal(|ui| {
            if button(ui, "Save as mod", false, "Write what you have changed as a Lua file") {
                player.requests.push(Request::SaveMod(
                    Some(self.mod_name.trim())
                        .filter(|name| !name.is_empty())
                        .unwrap_or("my_tuning")
                        .to_owned(),
                ));
            }
            ui.add(
                TextEdit::singleline(&mut self.mod_name).hint_text("my_tuning").desired_width(f32::INFINITY),
            );
        });
    }

    fn row(&mut self, ui: &mut Ui, setting: &Setting, snapshot: &Snapshot) -> Option<AnyCommand> {
        let declaration = &setting.declaration;
        let name = &declaration.name;
        let settings = snapshot.all_settings();
        let edit = settings.layers().live.iter().rfind(|edit| edit.assignment.name == *name);
        let shown = setting.pending.as_ref().unwrap_or(&setting.value);
        let is_own = edit.is_some_and(|edit| edit.by_mod.is_none());
        // A change from outside gives the widget a new id, so that a focused field cannot write its old text back.
        let (last, generation) = self.last_shown.entry(name.clone()).or_default();
        *generation += u32::from(std::mem::replace(last, shown.clone()) != *shown && !is_own);

        let mut command = None;
        ui.push_id((name, *generation), |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(if setting.source == "default" { theme::TEXT } else { GOLD }, name);
                ui.label(dim(&declaration.unit).small());
            });
            ui.label(dim(declaration.help.replace('`', "")).small());
            ui.horizontal(|ui| {
                ui.spacing_mut().slider_width = 140.0;
                command =
                    value::edit(ui, declaration, shown).map(|value| Configure::live(name, value).into());
                if is_own
                    && button(
                        ui,
                        "Reset",
                        false,
                        "Go back to the value from the mods, the scenario or the default",
                    )
                {
                    command = Some(ResetSetting { name: name.clone() }.into());
                }
            });
            if let Some(tally) = declaration.tally.filter(|_| ui.is_rect_visible(ui.min_rect())) {
                ui.colored_label(GOLD, tally(snapshot));
            } else if declaration.tally.is_some() {
                ui.label("");
            }
            if setting.pending.is_some() {
                ui.label(
                    dim(format!("This life keeps {}. The next one takes your value.", setting.value))
                        .small()
                        .color(GREEN),
                );
            } else if let Some(occasion) =
                declaration.occasion.filter(|occasion| (occasion.has_passed)(snapshot))
            {
                let note =
                    format!("It has no effect after {}. \"What if\" reruns the past with it.", occasion.name);
                ui.label(dim(note).small().color(GREEN));
            } else if setting.source != "default" {
                ui.label(dim(format!("From {}", setting.source)).small().color(GREEN));
            }
        });
        if command.is_some() && self.dragging.replace(name.clone()).as_ref() != Some(name) {
            self.undo.push((name.clone(), edit.map(|edit| edit.assignment.clone())));
        }
        command
    }
}
