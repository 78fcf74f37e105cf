//! Each live string as a line, and its cells in gold until stars form.

use crate::{Followed, StringSettings, Strings};
use nullwell_core::{Builder, Color};
use nullwell_model::{BitGrid, Parcels, Vector};
use nullwell_scene::{Beam, Drawing, Ink, Line, Profile, Scene, Shot, Size, Skin, Sprite, Tip, Tracer, View};

nullwell_core::choice! {
    /// Which line is drawn for a string.
    pub enum StringLine {
        /// The filament itself, in its tier's hue.
        Filament = "filament",
        /// A gold chord between its ends in the flat view, and a spoke from the torus's centre.
        Chord = "chord",
    }
}

nullwell_core::settings! {
    /// How strings look.
    pub struct StringLook in "look.strings" {
        /// Which line is drawn for a string.
        line: StringLine = StringLine::Filament;
        /// The width of a filament or spoke.
        width: f64 = 0.6 => range(0.0, 20.0).slider(0.5, 4.0).unit("points");
        /// The opacity of a filament or spoke.
        opacity: f64 = 0.8 => range(0.0, 1.0);
        /// The width of a chord.
        chord_width: f64 = 2.0 => range(0.0, 20.0).slider(0.5, 4.0).unit("points");
        /// The opacity of a chord.
        chord_opacity: f64 = 0.9 => range(0.0, 1.0);
        /// The colour of a chord, and of a string's cells.
        gold: Color = Color([255, 230, 120]);
        /// A string's cells are gold until this share of the matter is stars.
        gold_until: f64 = 0.02 => range(0.0, 1.0);
    }
}

/// The radius of the glint at each end of a filament, in line widths.
const GLINT_RADIUS: f32 = 15.0;

pub(crate) fn register(builder: &mut Builder) {
    builder.settings::<StringLook>().draw(paint);
}

fn paint(shot: &Shot, scene: &mut Scene) {
    let look = shot.snapshot.settings::<StringLook>();
    let settings = shot.snapshot.settings::<StringSettings>();
    let strings = shot.snapshot.read::<Strings>();
    let parcels = shot.snapshot.read::<Parcels>();
    if strings.live().next().is_none() {
        return;
    }
    let mut cells = BitGrid::new(scene.projection.surface.torus);
    strings.live().flat_map(|string| &string.filament.cells).for_each(|cell| _ = cells.set(*cell, true));
    let stars = parcels.stars().len() as f64 / parcels.len().max(1) as f64;
    if stars < look.gold_until {
        paint_gold(&cells, Ink::new(look.gold, (1.0 - stars / look.gold_until).sqrt()), &mut scene.skin);
    }

    let mut tracer = Tracer::new(&cells);
    let width = Size::Points(look.width as f32);
    for Followed { filament, grade, .. } in strings.live() {
        let info = &filament.info;
        let ink = Ink::new(settings.tiers.get(*grade).color, look.opacity);
        let middle_of_cell = Vector::new(0.5, 0.5);
        match (look.line, scene.projection.view) {
            (StringLine::Filament, _) => {
                let paths = tracer.paths(filament.cells.iter().copied(), &scene.projection);
                let ends = [Vector::new(info.row_a, info.col_a), Vector::new(info.row_b, info.col_b)];
                scene.sprites.extend(ends.map(|end| Sprite {
                    at: end + middle_of_cell,
                    radius: Size::Points(GLINT_RADIUS * look.width as f32),
                    ink: Ink { opacity: 2.0 * ink.opacity, ..ink },
                    profile: Profile::Flare,
                }));
                scene.lines.extend(paths.into_iter().map(|path| Line::new(path, width, ink)));
            }
            (StringLine::Chord, View::Torus) => {
                scene.beams.push(Beam { at: info.centre() + middle_of_cell, tip: Tip::Centre, width, ink });
            }
            (StringLine::Chord, View::Flat) => {
                let (from, to) = (Vector::new(info.row_a, info.col_a), Vector::new(info.row_b, info.col_b));
                let across = if settings.wrap { cells.torus().offset(from, to) } else { to - from };
                // In thirds, so that a chord of more than half the field does not take the short way.
                let path = (0..=3).map(|third| from + middle_of_cell + across * (f64::from(third) / 3.0));
                let ink = Ink::new(look.gold, look.chord_opacity);
                scene.lines.push(Line::new(path.collect(), Size::Points(look.chord_width as f32), ink));
            }
        }
    }
}

fn paint_gold(cells: &BitGrid, gold: Ink, skin: &mut Skin) {
    let torus = cells.torus();
    let light = gold.light() * (Skin::SHAPE.rows as f32 / torus.rows as f32).min(1.0).powi(2);
    // Where a cell is larger than a node, each node in it is painted.
    let side = (Skin::SHAPE.rows / torus.rows).max(1);
    for cell in cells.cells() {
        for part in
            (0..side * side).map(|part| Vector::centre_of([part / side, part % side]) / f64::from(side))
        {
            skin.0.deposit(torus.spot(Vector::new(cell[0].into(), cell[1].into()) + part), light);
        }
    }
}
