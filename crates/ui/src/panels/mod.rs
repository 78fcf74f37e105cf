//! The panels: the epoch bar above, readouts and the card on the left, a drawer on the right, and the tools and
//! timeline below. Each takes only the room that the earlier ones have left. Panels never cover two compared futures,
//! which shrink to the remaining room.

mod card;
mod chart;
mod comparison;
mod console;
mod controls;
mod epoch;
mod family;
mod films;
mod futures;
mod galaxy;
mod gallery;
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
mod what_if;

use crate::Player;
use nullwell_scene::egui::{self, Align2, Context, Pos2, Rect, ScrollArea, Ui, pos2, vec2};
use nullwell_scene::{Key, Scene, Vec2};
use theme::GAP;

/// In a window narrower than this, the drawer goes below two compared futures instead of beside them.
const WIDE: f32 = 900.0;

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
        (Self::Tune, "Tune", "Change any setting, or ask what if it were different (T)"),
        (Self::Mods, "Mods", "Switch mods on and off, or ask what if"),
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
    /// The universe whose summary has been dismissed.
    summary_seen: Option<u64>,
    /// The family whose question has been dismissed.
    question_seen: Option<u64>,
    gallery: Option<gallery::Cards>,
    was_comparing: bool,
}

impl Panels {
    /// Draws the panels over a frame. `scene` is the frame's first scene.
    pub fn show(&mut self, context: &Context, player: &mut Player, scene: &Scene) {
        if !std::mem::replace(&mut self.is_styled, true) {
            theme::apply(context);
        }
        let had_drawer = self.open.is_some_and(|tab| tab != Tab::Plots);
        for key in std::mem::take(&mut player.panel_keys) {
            self.press(key, player, scene);
        }
        // When a comparison starts, the plots replace the drawer.
        let is_comparing = player.status.other.is_some();
        if std::mem::replace(&mut self.was_comparing, is_comparing) != is_comparing {
            self.open = is_comparing.then_some(Tab::Plots);
        }
        let mut room = context.content_rect().shrink(GAP);
        let mut corner = None;
        if !self.is_hidden && room.width() >= 200.0 && room.height() >= 150.0 {
            room.max.y = controls::show(context, room, player, &mut self.open).top() - GAP;
            if is_comparing {
                self.open = self.open.or(had_drawer.then_some(Tab::Plots));
                corner = Some(self.around_futures(context, room, player, scene));
            } else if !player.is_browsing {
                self.over_picture(context, room, player, scene);
                // A legend must not be covered.
                corner = scene.map.as_ref().map(|_| room.max + vec2(GAP, GAP));
            }
            self.browse(context, room, player);
        }
        player.scene_area = corner.map(|corner| Vec2::new(corner.x, corner.y) * context.pixels_per_point());
    }

    fn browse(&mut self, context: &Context, room: Rect, player: &mut Player) {
        if player.is_browsing {
            let cards = self.gallery.get_or_insert_with(|| gallery::Cards::open(player));
            player.is_browsing = !cards.show(context, room, player);
            self.open = player.status.other.as_ref().map(|_| Tab::Plots);
        }
        self.gallery.take_if(|_| !player.is_browsing).into_iter().for_each(|cards| cards.close(player));
    }

    /// Lays the panels out around two futures, and returns the lower right corner of the room left for them.
    fn around_futures(
        &mut self,
        context: &Context,
        mut room: Rect,
        player: &mut Player,
        scene: &Scene,
    ) -> Pos2 {
        if player.is_browsing {
            return room.max;
        }
        let drawer = self.open.filter(|tab| *tab != Tab::Plots);
        let is_wide = room.width() >= WIDE;
        let has_plots = self.open.is_some_and(|tab| tab == Tab::Plots || is_wide);
        match drawer {
            Some(tab) if !is_wide => {
                let below = room.with_min_y(room.center().y - 2.0 * GAP);
                self.drawer(context, below, below.width(), tab, player);
                room.max.y = below.top() - GAP;
            }
            _ => room.max.y = comparison::show(context, room, player, has_plots).top() - GAP,
        }
        if let Some(tab) = drawer.filter(|_| is_wide) {
            room.max.x = self.drawer(context, room, theme::DRAWER, tab, player).left() - 2.0 * GAP;
        }
        if player.selected.is_some() || readouts::has_mod_errors(player) {
            readouts::show(context, room, player, scene);
        }
        records::notices(context, room, player, false);
        room.max + vec2(GAP, GAP / 2.0)
    }

    fn over_picture(&mut self, context: &Context, room: Rect, player: &mut Player, scene: &Scene) {
        let has_banner = scene.framing.banner || player.status.awaiting_paint;
        let above = if has_banner {
            epoch::show(context, room, player, &mut self.question_seen, &mut self.open)
        } else {
            Rect::from_pos(room.center_top() - vec2(0.0, GAP))
        };
        let mut sides = room;
        if (above.left() - room.left()) < theme::DRAWER + GAP {
            sides.min.y = above.bottom() + GAP;
        }
        let mut middle = Rect { min: pos2(room.left(), above.bottom() + GAP), ..room };
        if let Some(tab) = self.open {
            // The drawer goes below the mods' panels, if that leaves it at least half of the room.
            let below = scene.screen.panels_bottom / scene.projection.viewport.scale + GAP;
            let place =
                if below < sides.center().y { sides.with_min_y(below.max(sides.top())) } else { sides };
            middle.max.x = self.drawer(context, place, theme::DRAWER, tab, player).left() - GAP;
            sides.max.x = middle.max.x;
        }
        // Where there is little room, the readouts give way to whatever else is open.
        let is_over = records::is_summary_due(player, &mut self.summary_seen);
        let is_asking = player.status.question.is_some() && self.question_seen != Some(player.status.family);
        let is_idle = player.selected.is_none()
            && player.status.relatives.len() == 1
            && !readouts::has_mod_errors(player);
        let is_room_needed = is_over
            || self.open.is_some()
            || player.status.awaiting_paint
            || is_asking && has_banner && is_idle;
        if !(is_room_needed && room.width() < 2.5 * theme::DRAWER) {
            middle.min.x = readouts::show(context, sides, player, scene).right() + GAP;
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
            Key::Char('g') => (player.is_browsing, self.is_hidden) = (!player.is_browsing, false),
            Key::Escape if player.is_browsing => player.is_browsing = false,
            Key::Tab if !player.is_browsing => self.is_hidden ^= true,
            Key::Escape if self.open.take().is_none() => {
                player.deselect(scene);
                player.pointer.chosen = None;
            }
            _ => {}
        }
    }

    fn drawer(&mut self, context: &Context, room: Rect, width: f32, tab: Tab, player: &mut Player) -> Rect {
        theme::plate(context, "drawer", room, Align2::RIGHT_TOP, width, |ui| match tab {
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

/// A button that never takes the keyboard focus, so that Space still pauses after it is clicked.
fn button(ui: &mut Ui, text: impl Into<egui::WidgetText>, selected: bool, tip: &str) -> bool {
    let button = egui::Button::new(text.into()).selected(selected).sense(egui::Sense::CLICK);
    ui.add(button).on_hover_text(tip).clicked()
}
