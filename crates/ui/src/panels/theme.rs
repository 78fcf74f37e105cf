use nullwell_core::{Color, SharedQuery, Snapshot};
use nullwell_scene::egui::{
    self, Align2, Area, Color32, Context, Frame, Rect, RichText, Stroke, TextStyle, Ui, vec2,
};
use nullwell_scene::palette;

pub(super) const GAP: f32 = 8.0;
pub(super) const DRAWER: f32 = 330.0;
const PADDING: f32 = 9.0;

pub(super) const TEXT: Color32 = color(palette::TEXT);
pub(super) const DIM: Color32 = color(palette::DIM);
pub(super) const GOLD: Color32 = color(palette::GOLD);
pub(super) const CYAN: Color32 = color(palette::CYAN);
pub(super) const VIOLET: Color32 = Color32::from_rgb(0xd4, 0x8b, 0xff);
pub(super) const GREEN: Color32 = Color32::from_rgb(0x7f, 0xe3, 0xa5);
pub(super) const RED: Color32 = Color32::from_rgb(0xff, 0x8f, 0x85);
pub(super) const TRACK: Color32 = color(palette::TRACK);

pub(super) const fn color(Color([red, green, blue]): Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn apply(context: &Context) {
    // egui's own fonts, whose monospace really is one.
    let mut fonts = egui::FontDefinitions::default();
    // Hack has the arrows and shapes that the other fonts lack.
    fonts.families.entry(egui::FontFamily::Proportional).or_default().push("Hack".into());
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    // Where frames are slow, a short click looks long.
    context.options_mut(|options| options.input_options.max_click_duration = 5.0);
    context.all_styles_mut(|style| {
        for (text_style, size) in [
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Small, 11.5),
            (TextStyle::Heading, 17.0),
            (TextStyle::Monospace, 12.0),
        ] {
            style.text_styles.entry(text_style).and_modify(|font| font.size = size);
        }
        style.spacing.item_spacing = vec2(5.0, 4.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        let visuals = &mut style.visuals;
        visuals.selection.bg_fill = color(palette::BUTTON);
        // Each blink would cost a paused window a frame.
        visuals.text_cursor.blink = false;
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.text_edit_bg_color = Some(Color32::from_rgb(0x1a, 0x1f, 0x33));
        visuals.window_fill = Color32::from_rgb(0x12, 0x15, 0x24);
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        visuals.widgets.noninteractive.bg_stroke.color = TRACK;
        visuals.widgets.inactive.fg_stroke.color = TEXT;
        (visuals.widgets.inactive.bg_fill, visuals.widgets.inactive.weak_bg_fill) = (TRACK, TRACK);
    });
}

/// Shows a dark panel of at most this width at a corner or side of the room, and returns the area that it covers.
pub(super) fn plate(
    context: &Context,
    id: &str,
    room: Rect,
    corner: Align2,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    let frame = Frame::new()
        .fill(color(palette::PLATE).gamma_multiply(0.93))
        .stroke(Stroke::new(1.0, TRACK))
        .corner_radius(8.0)
        .inner_margin(PADDING);
    let inside = vec2(width.min(room.width()), room.height()) - frame.total_margin().sum();
    let area = Area::new(egui::Id::unique(id))
        .pivot(corner)
        .fixed_pos(corner.pos_in_rect(&room))
        .fade_in(false)
        .constrain(false);
    let shown = area.show(context, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(inside.x.max(0.0));
            ui.set_max_height(inside.y.max(0.0));
            contents(ui);
        })
    });
    shown.response.rect
}

pub(super) fn dim(text: impl Into<String>) -> RichText {
    RichText::new(text).color(DIM)
}

/// The answer to a query. If no plugin answers, a line that says so is shown instead.
pub(super) fn answer<Q: SharedQuery>(ui: &mut Ui, snapshot: &Snapshot, query: Q) -> Option<Q::Answer> {
    let answer = snapshot.query(query);
    if answer.is_none() {
        ui.label(dim(format!("No plugin here answers `{}`.", Q::NAME)).small());
    }
    answer
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).color(GOLD));
}

/// Rows of a dim name and a value that wraps.
pub(super) fn table<'a>(ui: &mut Ui, name_width: f32, rows: impl IntoIterator<Item = (&'a str, &'a str)>) {
    for (name, value) in rows {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(name_width);
                ui.label(dim(name));
            });
            ui.add(egui::Label::new(value).wrap());
        });
    }
}

/// A number to three significant figures, with "million", "billion" or "trillion" if it is large.
pub(super) fn rounded(number: f64) -> String {
    let scales = [(1e12, " trillion"), (1e9, " billion"), (1e6, " million")];
    let (unit, word) = scales.into_iter().find(|(unit, _)| number >= *unit).unwrap_or((1.0, ""));
    match number / unit {
        scaled if !(1e-3..1e6).contains(&scaled) && scaled != 0.0 => format!("{number:.2e}"),
        scaled => {
            format!("{scaled:.*}{word}", (2.0 - scaled.max(1e-3).log10().floor()).clamp(0.0, 4.0) as usize)
        }
    }
}

/// Like [`rounded`], for a number of either sign. Integers below a million are shown exactly.
pub(super) fn signed(value: f64) -> String {
    let size = if value.fract() == 0.0 && value.abs() < 1e6 {
        value.abs().to_string()
    } else {
        rounded(value.abs())
    };
    format!("{}{size}", if value < 0.0 { "−" } else { "" })
}
