//! The panels: the epoch bar above, readouts and the card on the left, a drawer on the right, and
//! the tools and timeline below. Each takes only the room that those laid before it have left.

mod card;
mod console;
mod controls;
mod epoch;
mod family;
mod futures;
mod galaxy;
mod help;
mod mergers;
mod mods;
mod plots;
mod readouts;
mod records;
mod scrubber;
mod theme;
mod tuning;
mod universe;
mod value;

use crate::Player;
use nullwell_scene::egui::{self, Align2, Context, Rect, ScrollArea, Ui, pos2, vec2};
use nullwell_scene::{Key, Scene};
use theme::GAP;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Tune,
    Mods,
    Console,
    Finds,
    Plots,
    Universe,
    Help,
}

impl Tab {
    const ALL: [(Self, &'static str, &'static str); 7] = [
        (Self::Tune, "Tune", "Every setting, live (T)"),
        (Self::Mods, "Mods", "Switch mods on and off"),
        (Self::Console, "Lua", "Run a line of Lua (C)"),
        (Self::Finds, "Finds", "The summary, and all that has been found"),
        (Self::Plots, "Plots", "The life so far"),
        (Self::Universe, "Universe", "New universes, saves, pictures and other futures"),
        (Self::Help, "Help", "What you see, and the keys (H)"),
    ];
}

/// The panels, and what they remember between frames.
#[derive(Default)]
pub struct Panels {
    is_styled: bool,
    is_hidden: bool,
    open: Option<Tab>,
    tuning: tuning::Tuning,
    console: console::Console,
    mods: mods::ModList,
    universe: universe::Form,
    /// The universe whose summary has been put away.
    summary_seen: Option<u64>,
}

impl Panels {
    /// Lays the panels over a frame whose first scene this is.
    pub fn show(&mut self, context: &Context, player: &mut Player, scene: &Scene) {
        if !std::mem::replace(&mut self.is_styled, true) {
            theme::apply(context);
        }
        for key in std::mem::take(&mut player.panel_keys) {
            self.press(key, player, scene);
        }
        let mut room = context.content_rect().shrink(GAP);
        if self.is_hidden || room.width() < 200.0 || room.height() < 150.0 {
            return;
        }
        room.max.y = controls::show(context, room, player, &mut self.open).top() - GAP;
        let has_banner = scene.framing.banner || player.status.inviting;
        let above = if has_banner {
            epoch::show(context, room, player)
        } else {
            Rect::from_pos(room.center_top() - vec2(0.0, GAP))
        };
        let mut sides = room;
        if (above.left() - room.left()) < theme::DRAWER + GAP {
            sides.min.y = above.bottom() + GAP;
        }
        let mut middle = Rect { min: pos2(room.left(), above.bottom() + GAP), ..room };
        if let Some(tab) = self.open {
            // It stands below the mods' panels, if that leaves it half of the room.
            let below = scene.screen.panels_bottom / scene.projection.viewport.scale + GAP;
            let place =
                if below < sides.center().y { sides.with_min_y(below.max(sides.top())) } else { sides };
            middle.max.x = self.drawer(context, place, tab, player).left() - GAP;
            sides.max.x = middle.max.x;
        }
        // Where there is little room, the readouts give way to whatever else is open.
        let is_over = records::is_summary_due(player, &mut self.summary_seen);
        let is_wanted = is_over || self.open.is_some() || player.status.inviting;
        if !(is_wanted && room.width() < 2.5 * theme::DRAWER) {
            middle.min.x = readouts::show(context, sides, player, scene).right() + GAP;
        }
        if player.status.other.is_some() {
            middle.max.y = readouts::name_futures(context, room) - GAP;
        }
        if middle.width() > 140.0 {
            if is_over {
                records::summary(context, middle, player, &mut self.summary_seen);
            }
            records::notices(context, middle, player, is_over);
        }
    }

    fn press(&mut self, key: Key, player: &mut Player, scene: &Scene) {
        let mut toggle = |tab| self.open = Some(tab).filter(|tab| self.open != Some(*tab));
        match key {
            Key::Char('h' | '?') | Key::Function(1) => toggle(Tab::Help),
            Key::Char('t') => toggle(Tab::Tune),
            Key::Char('c' | '`') => {
                toggle(Tab::Console);
                self.console.take_focus();
            }
            Key::Tab => self.is_hidden ^= true,
            Key::Escape if self.open.take().is_none() => {
                player.select(None);
                player.set_following(false, scene);
                player.pointer.chosen = None;
            }
            _ => {}
        }
    }

    fn drawer(&mut self, context: &Context, room: Rect, tab: Tab, player: &mut Player) -> Rect {
        theme::plate(context, "drawer", room, Align2::RIGHT_TOP, theme::DRAWER, |ui| match tab {
            Tab::Tune => self.tuning.show(ui, player),
            Tab::Console => self.console.show(ui, player),
            Tab::Mods => scroll(ui, |ui| self.mods.show(ui, player)),
            Tab::Finds => records::finds(ui, player),
            Tab::Plots => scroll(ui, |ui| plots::show(ui, player)),
            Tab::Universe => scroll(ui, |ui| self.universe.show(ui, player)),
            Tab::Help => scroll(ui, |ui| help::show(ui, player)),
        })
    }
}

fn scroll(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink([false, true]).min_scrolled_height(0.0).show(ui, contents);
}

/// A button that does not keep the keyboard, so that Space goes on pausing after it is clicked.
fn button(ui: &mut Ui, text: impl Into<egui::WidgetText>, selected: bool, tip: &str) -> bool {
    let button = egui::Button::new(text.into()).selected(selected).sense(egui::Sense::CLICK);
    ui.add(button).on_hover_text(tip).clicked()
}
