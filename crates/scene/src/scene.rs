use crate::*;
use nullwell_core::Color;
use nullwell_grid::Torus;

/// One frame. Its lights are drawn in the order of these fields, so cores come last.
#[derive(Clone, Debug)]
pub struct Scene {
    /// How places become pixels.
    pub projection: Projection,
    /// The factor on the size of symbols that are not to scale: 1 in the whole view.
    pub mark_scale: f32,
    /// The colour behind the torus.
    pub background: Color,
    /// The colour of empty space on the skin.
    pub ground: Color,
    /// The light along the torus's outline and round it.
    pub rim: Ink,
    /// The smooth light on the skin.
    pub skin: Skin,
    /// The cloud over the skin.
    pub nebula: Option<Nebula>,
    /// A false-colour map, which replaces the skin's light and the nebula.
    pub map: Option<Map>,
    /// Lenses, which bend the skin's light, the nebula and the lines.
    pub lenses: Vec<Lens>,
    /// Paths along the skin.
    pub lines: Vec<Line>,
    /// Small lights.
    pub points: Vec<Point>,
    /// Larger lights.
    pub sprites: Vec<Sprite>,
    /// Spirals.
    pub disks: Vec<Disk>,
    /// Lines that leave the skin.
    pub beams: Vec<Beam>,
    /// Circles.
    pub rings: Vec<Ring>,
    /// Filled circles.
    pub cores: Vec<Core>,
    /// Filled shapes on the skin.
    pub polygons: Vec<Polygon>,
    /// Lights over the whole picture.
    pub flashes: Vec<Flash>,
    /// What lies on the screen.
    pub screen: Screen,
    /// Text at places; see [`captions`](Self::captions).
    pub labels: Vec<Label>,
    /// The labels' font size, in points.
    pub label_size: f32,
    /// What a click can select.
    pub targets: Vec<Target>,
    /// Figures for the panel.
    pub readouts: Vec<Readout>,
    /// Further rows for the selected well's card.
    pub card: Vec<CardRow>,
    /// The camera's framing, and which of the window's built-in text is shown.
    pub framing: Framing,
    /// Whether all its colours are [flipped](Color::flipped), as those of a light theme are.
    pub is_negative: bool,
}

impl Scene {
    /// The frame that a shot shows. It depends on nothing else, and changes nothing.
    pub fn compose(shot: &Shot) -> Self {
        let negative = negative::of(shot.snapshot);
        let shot = &Shot { snapshot: negative.as_ref().unwrap_or(shot.snapshot), ..*shot };
        let mut scene = Self { is_negative: negative.is_some(), ..Self::empty(shot) };
        let shot = &Shot { camera: scene.framing.camera(shot), ..*shot };
        backdrop::paint(shot, &mut scene);
        for Painter(paint) in shot.snapshot.registry().provided() {
            paint(shot, &mut scene);
        }
        map::finish(shot, &mut scene);
        if !scene.framing.readouts {
            scene.readouts.clear();
        }
        overlay::paint(shot, &mut scene);
        panel::paint(shot, &mut scene);
        selection::paint(shot, &mut scene);
        scene
    }

    /// The bare torus, for trying one painter by itself.
    pub fn empty(shot: &Shot) -> Self {
        let look = shot.snapshot.settings::<Look>();
        let surface_look = shot.snapshot.settings::<SurfaceLook>();
        let scale: f64 = shot.snapshot.registry().provided().map(|Growth(scale)| scale(shot)).product();
        let surface = Surface {
            torus: Torus::with_rows(shot.snapshot.level().rows()),
            hole: surface_look.hole as f32,
            tube: (surface_look.tube * scale) as f32,
            turn: (surface_look.turn * shot.time.seconds % 360.0).to_radians() as f32,
        };
        let span = surface_look.hole + 2.0 * surface_look.tube;
        let field_of_view = look.field_of_view.to_radians();
        let framing = Framing::of(shot);
        let projection =
            Projection::new(surface, &framing.camera(shot), shot.viewport, span as f32, field_of_view as f32);
        Self {
            projection,
            mark_scale: projection.zoom.max(1.0).powf(-look.mark_shrink as f32),
            background: look.background,
            ground: surface_look.color,
            rim: Ink::new(surface_look.rim_color, surface_look.rim),
            skin: Skin::default(),
            nebula: None,
            map: None,
            lenses: Vec::new(),
            lines: Vec::new(),
            polygons: Vec::new(),
            points: Vec::new(),
            sprites: Vec::new(),
            disks: Vec::new(),
            beams: Vec::new(),
            rings: Vec::new(),
            cores: Vec::new(),
            flashes: Vec::new(),
            screen: Screen::default(),
            labels: Vec::new(),
            label_size: look.label_size as f32,
            targets: Vec::new(),
            readouts: Vec::new(),
            card: Vec::new(),
            framing,
            is_negative: false,
        }
    }
}
