//! What egui draws for the renderer: captions under the panels, and the pointer over them.

use nullwell_scene::egui::{self, Color32, FontId, LayerId, Order, Pos2, Rect, Stroke, vec2};
use nullwell_scene::{Caption, Cursor, Scene, Vec2};

/// For the scene at this place in a row of them.
pub(crate) fn captions(context: &egui::Context, scene: &Scene, place: u32) {
    let corner = Vec2::X * (place * scene.projection.viewport.width) as f32;
    let (painter, scale) = (context.layer_painter(LayerId::background()), scene.projection.viewport.scale);
    for caption in scene.captions() {
        let [red, green, blue] = caption.color.0;
        let (color, size) = (Color32::from_rgb(red, green, blue), caption.size / scale);
        let words = painter.layout_no_wrap(caption.text.to_owned(), FontId::proportional(size), color);
        let left = corner + Vec2::new(caption.left(words.size().x * scale), caption.middle.y);
        let middle = Pos2::from((left / scale).to_array()) + vec2(words.size().x / 2.0, 0.0);
        if caption.has_plate {
            let plate =
                Rect::from_center_size(middle, vec2(words.size().x + 0.7 * size, caption.room.y / scale));
            painter.rect_filled(plate, 0.3 * size, Color32::BLACK.gamma_multiply(Caption::PLATE_OPACITY));
        }
        painter.galley(middle - words.size() / 2.0, words, color);
    }
}

pub(crate) fn cursor(context: &egui::Context, cursor: Cursor, point: Vec2) {
    /// Each shape as strokes: from, to and radius, in points from the spot that it points at.
    const FINGER: &[[f32; 5]] = &[
        [0.0, 2.0, 0.0, 13.0, 1.6],
        [3.8, 8.5, 3.8, 13.0, 1.6],
        [7.2, 9.5, 7.2, 14.0, 1.6],
        [10.2, 11.0, 9.5, 16.0, 1.5],
        [-5.0, 11.5, 0.0, 17.0, 1.6],
        [2.5, 16.0, 6.5, 16.0, 4.2],
    ];
    const CROSS: &[[f32; 5]] = &[
        [-9.0, 0.0, -3.0, 0.0, 0.7],
        [3.0, 0.0, 9.0, 0.0, 0.7],
        [0.0, -9.0, 0.0, -3.0, 0.7],
        [0.0, 3.0, 0.0, 9.0, 0.7],
    ];
    let painter = context.layer_painter(LayerId::new(Order::Tooltip, "pointer".into()));
    let spot = Pos2::from(point.to_array());
    for (border, color) in [(1.0, Color32::BLACK), (0.0, Color32::WHITE)] {
        for &[x, y, to_x, to_y, radius] in if cursor == Cursor::Finger { FINGER } else { CROSS } {
            let ends = [spot + vec2(x, y), spot + vec2(to_x, to_y)];
            painter.line_segment(ends, Stroke::new(2.0 * (radius + border), color));
            painter.extend(ends.map(|end| egui::Shape::circle_filled(end, radius + border, color)));
        }
    }
}
