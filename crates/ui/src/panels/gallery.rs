//! A card for each scenario, mod and save.

use super::theme::{self, DIM, GAP, GOLD, RED, TRACK, dim};
use super::{button, scroll};
use crate::{GalleryItem, Player};
use nullwell_scene::egui::text::LayoutJob;
use nullwell_scene::egui::{
    Align, Align2, Color32, ColorImage, Context, CursorIcon, FontId, Layout, Rect, RichText, Sense,
    StrokeKind, TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use nullwell_session::{Opening, Request, is_save};
use std::collections::BTreeMap;
use std::time::Duration;

/// In points: the minimum width of a card, and the height of its text.
const MIN_CARD_WIDTH: f32 = 185.0;
const TEXT_HEIGHT: f32 = 92.0;
const MAX_COLUMNS: f32 = 4.0;
/// How often to poll for a preview that is still being drawn.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// The gallery, while it is open.
pub(super) struct Cards {
    items: Vec<GalleryItem>,
    pictures: BTreeMap<Opening, Result<TextureHandle, String>>,
    /// Whether opening the gallery paused the universe.
    has_paused: bool,
}

impl Cards {
    pub fn open(player: &mut Player) -> Self {
        let has_paused = !player.status.paused;
        player.requests.extend(has_paused.then_some(Request::Pause(true)));
        let items = player.gallery.as_mut().map(|gallery| gallery.list()).unwrap_or_default();
        Self { items, pictures: BTreeMap::new(), has_paused }
    }

    pub fn close(self, player: &mut Player) {
        player.requests.extend(self.has_paused.then_some(Request::Pause(false)));
    }

    /// Returns whether the gallery should close.
    pub fn show(&mut self, context: &Context, room: Rect, player: &mut Player) -> bool {
        let mut is_closed = false;
        let mut chosen = None;
        theme::plate(context, "gallery", room, Align2::CENTER_TOP, 1240.0, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("Pick a question").heading().color(GOLD));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    is_closed = button(ui, "Close", false, "Go back to your universe (Esc)");
                    ui.label(dim("Each opens a new universe.").small());
                });
            });
            scroll(ui, |ui| chosen = self.sections(ui, player));
        });
        let Some(opening) = chosen else { return is_closed };
        self.has_paused = false;
        player.requests.push(if is_save(&opening.start) {
            Request::Open(opening.start)
        } else {
            Request::Start(opening)
        });
        true
    }

    fn sections(&mut self, ui: &mut Ui, player: &mut Player) -> Option<Opening> {
        let room = ui.available_width() + GAP;
        let mut chosen = None;
        let columns = (room / (MIN_CARD_WIDTH + GAP)).floor().clamp(1.0, MAX_COLUMNS);
        for section in self.items.chunk_by(|a, b| a.section == b.section) {
            theme::heading(ui, section[0].section);
            for row in section.chunks(columns as usize) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = GAP;
                    for item in row {
                        let width = (room / columns - GAP).floor();
                        if card(ui, item, width, &mut self.pictures, player) {
                            chosen = Some(item.opening.clone());
                        }
                    }
                });
            }
        }
        chosen
    }
}

/// Draws one card, and returns whether it was clicked.
fn card(
    ui: &mut Ui,
    item: &GalleryItem,
    width: f32,
    pictures: &mut BTreeMap<Opening, Result<TextureHandle, String>>,
    player: &mut Player,
) -> bool {
    let picture_size = vec2(width, width * 9.0 / 16.0);
    let words = if width > 250.0 { TEXT_HEIGHT - 20.0 } else { TEXT_HEIGHT };
    let (area, response) = ui.allocate_exact_size(picture_size + vec2(0.0, words), Sense::CLICK);
    if !ui.is_rect_visible(area) {
        return false;
    }
    if !pictures.contains_key(&item.opening) {
        let drawn = player.gallery.as_mut().and_then(|gallery| gallery.picture(&item.opening));
        let load = |picture: nullwell_scene::Picture| {
            let image = ColorImage::from_rgb([picture.width as usize, picture.height as usize], &picture.rgb);
            ui.ctx().load_texture(&item.title, image, TextureOptions::LINEAR)
        };
        pictures.extend(drawn.map(|drawn| (item.opening.clone(), drawn.map(load))));
    }

    let painter = ui.painter_at(area);
    let frame = Rect::from_min_size(area.min, picture_size);
    let write = |text: &str, size: f32, color: Color32, top: f32, max_rows: usize| {
        let mut job = LayoutJob::simple(text.to_owned(), FontId::proportional(size), color, width - 12.0);
        job.wrap.max_rows = max_rows;
        let words = painter.layout_job(job);
        painter.galley(pos2(area.left() + 6.0, top), words.clone(), color);
        top + words.size().y
    };
    painter.rect_filled(area, 4.0, TRACK.gamma_multiply(0.6));
    match pictures.get(&item.opening) {
        Some(Ok(texture)) => {
            painter.image(
                texture.id(),
                frame,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        Some(Err(problem)) => _ = write(problem, 11.5, RED, frame.top() + 6.0, 6),
        None => {
            painter.text(frame.center(), Align2::CENTER_CENTER, "Drawing…", FontId::proportional(13.5), DIM);
            ui.ctx().request_repaint_after(POLL_INTERVAL);
        }
    }
    let top = write(&item.title, 14.0, theme::TEXT, frame.bottom() + 4.0, 2) + 3.0;
    write(&item.hint, 12.0, DIM, top, ((area.bottom() - top) / 14.0) as usize);
    if response.hovered() {
        painter.rect_stroke(area, 4.0, (2.0, GOLD), StrokeKind::Inside);
    }
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
