//! The bar along the bottom: time, tools and the drawer's tabs.

use super::theme::{self, dim};
use super::{Tab, button, scrubber};
use crate::pointer::Tool;
use crate::{Capture, Player};
use nullwell_core::Configure;
use nullwell_scene::egui::{
    Align, Align2, Button, Color32, Context, Layout, Popup, Rect, RichText, Sense, Slider, Ui,
};
use nullwell_scene::{Look, MapKind, Time, View};
use nullwell_session::Request;

/// From this width up, the tabs are aligned right, on the same line as the tools.
const WIDE_LAYOUT: f32 = 1080.0;
/// In a narrower bar, the tabs follow the tools if this much width is left, and otherwise get their own line.
const TABS_WIDTH: f32 = 340.0;
/// The wide layout has room for this many letters of the names of mods' tools.
const MAX_TOOL_LETTERS: usize = 12;

pub(super) fn show(context: &Context, room: Rect, player: &mut Player, open: &mut Option<Tab>) -> Rect {
    theme::plate(context, "controls", room, Align2::CENTER_BOTTOM, 1120.0, |ui| {
        ui.horizontal(|ui| {
            player.is_browsing ^=
                button(ui, "Gallery", player.is_browsing, "Questions, games, mods and saves (G)");
            time(ui, player);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                record(ui, player);
                scrubber::show(ui, player);
            });
        });
        let mut tab = |ui: &mut Ui, (tab, name, tip): (Tab, &str, &str)| {
            if button(ui, name, *open == Some(tab), tip) {
                *open = Some(tab).filter(|tab| *open != Some(*tab));
            }
        };
        if ui.available_width() >= WIDE_LAYOUT
            && player.tools.iter().map(|tool| tool.name.len() + 3).sum::<usize>() <= MAX_TOOL_LETTERS
        {
            ui.horizontal(|ui| {
                tools(ui, player);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    Tab::ALL.into_iter().rev().for_each(|each| tab(ui, each))
                });
            });
        } else {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.horizontal_wrapped(|ui| {
                tools(ui, player);
                if ui.available_size_before_wrap().x < TABS_WIDTH {
                    ui.end_row();
                }
                Tab::ALL.into_iter().for_each(|each| tab(ui, each));
            });
        }
    })
}

fn time(ui: &mut Ui, player: &mut Player) {
    let paused = player.status.paused;
    if button(ui, if paused { "▶" } else { "⏸" }, false, "Pause, or go on (Space)") {
        player.requests.push(Request::Pause(!paused));
    }
    if button(ui, "⏭", false, "One step (.)") {
        player.requests.push(Request::Step);
    }
    let speed = player.status.pace / Time::STEPS_PER_SECOND;
    let shown = format!("{}×", (speed * 1000.0).round() / 1000.0);
    for (text, factor, tip) in [
        ("−", 0.5, "Slower (-)"),
        (&shown, speed.recip(), "Back to the usual pace"),
        ("+", 2.0, "Faster (+)"),
    ] {
        if button(ui, text, false, tip) {
            player.scale_pace(factor);
        }
    }
}

fn record(ui: &mut Ui, player: &mut Player) {
    let (text, tip) = match player.filming.is_recording {
        true => (RichText::new("⏹ End film").color(theme::RED), "End the film, and write it (R)"),
        false => (RichText::new("⏺ Record"), "Start a film (R). Its caption and format are under Universe"),
    };
    if button(ui, text, false, tip) {
        player.captures.push(Capture::Recording);
    }
}

fn maps(ui: &mut Ui, player: &mut Player) {
    let shown = player.status.snapshot.settings::<Look>().map;
    let menu = ui.add(
        Button::new(format!("View: {}", shown.title())).selected(shown != MapKind::None).sense(Sense::CLICK),
    );
    Popup::menu(&menu).show(|ui| {
        for (kind, word, title) in MapKind::ALL {
            if ui.add(Button::selectable(kind == shown, title).sense(Sense::CLICK)).clicked() {
                player.send_command(Configure::live("look.map", word));
            }
        }
    });
}

fn tools(ui: &mut Ui, player: &mut Player) {
    let names = [
        ("Look", "Drag to turn, and click a well or a galaxy (1)"),
        ("Paint", "Draw a stroke, and a front spreads from it (2)"),
        ("Erase", "Rub out paint, fronts and the web (3)"),
        ("Gas", "Spray gas, after the Physical Nova (4)"),
        ("Well", "Drop a well; drag to fling it (5)"),
        ("Galaxy", "Drop a galaxy, after the Physical Nova; drag to fling it (6)"),
    ];
    for (tool, (name, tip)) in Tool::ALL.into_iter().zip(names) {
        if button(ui, name, player.tool() == tool, tip) {
            player.pointer.chosen = Some(tool);
        }
    }
    for (place, tool) in player.tools.iter().enumerate() {
        let key = if place < 3 { format!(" ({})", 7 + place) } else { String::new() };
        let is_chosen = player.tool() == Tool::Added(place);
        let name =
            RichText::new(&tool.name).color(theme::color(tool.color).lerp_to_gamma(Color32::WHITE, 0.4));
        if button(ui, name, is_chosen, &format!("{}{key}", tool.help)) {
            player.pointer.chosen = Some(Tool::Added(place));
        }
    }
    if button(
        ui,
        if player.camera.view == View::Torus { "2D" } else { "3D" },
        false,
        "The torus, or the flat view (V)",
    ) {
        player.toggle_view();
    }
    maps(ui, player);
    ui.spacing_mut().slider_width = 80.0;
    let (name, slider) = match player.tool() {
        tool @ (Tool::Paint | Tool::Erase) => {
            ("width", Slider::new(&mut player.pointer.widths[usize::from(tool == Tool::Erase)], 1.0..=41.0))
        }
        Tool::Well => ("mass", Slider::new(&mut player.pointer.well_mass, 10.0..=30_000.0).logarithmic(true)),
        Tool::Galaxy => {
            ("mass", Slider::new(&mut player.pointer.galaxy_mass, 300.0..=15_000.0).logarithmic(true))
        }
        Tool::Look | Tool::Gas | Tool::Added(_) => return,
    };
    ui.label(dim(name));
    ui.add(slider.integer());
}
