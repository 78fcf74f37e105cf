//! The marks of one well.

use super::{DiskLook, HoopLook, ShineLook, WellLook, WellStyle};
use nullwell_model::{Activity, Constants, Vector, Well, WellKind};
use nullwell_scene::*;
use std::f64::consts::TAU;
use std::sync::Arc;

/// The frame rate that `look.disks.turn` assumes.
const FRAMES_PER_SECOND: f64 = 60.0;

/// The radius of a feeding stellar well's glow, in core radii.
const STELLAR_GLOW: f32 = 2.4;

/// All that the marks of a frame's wells depend on.
pub(super) struct Marks<'a> {
    shot: &'a Shot<'a>,
    constants: Arc<Constants>,
    common: Arc<Look>,
    look: Arc<WellLook>,
    disks: Arc<DiskLook>,
    shine: Arc<ShineLook>,
    hoop: Arc<HoopLook>,
}

/// Where a well is drawn, and its radii in scene units.
struct Body {
    at: Vector,
    mark: f64,
    /// Its horizon, to scale.
    horizon: f64,
    core: f64,
}

impl Body {
    fn size(&self) -> f64 {
        self.mark.max(self.horizon)
    }

    /// The radius of the black area.
    fn shadow(&self) -> f64 {
        self.core.max(self.horizon)
    }
}

impl<'a> Marks<'a> {
    pub fn new(shot: &'a Shot<'a>) -> Self {
        let all = shot.snapshot.all_settings();
        Self {
            shot,
            constants: all.group(),
            common: all.group(),
            look: all.group(),
            disks: all.group(),
            shine: all.group(),
            hoop: all.group(),
        }
    }

    pub fn paint(&self, well: &Well, activity: Activity, style: WellStyle, scene: &mut Scene) {
        let body = self.body(well, style.scale, scene);
        let at = body.at;
        let ring = self.ring_radius(well, &body);
        let radius = ring.max(body.shadow()) as f32;
        scene.targets.push(Target { id: well.id.0, at, radius, reach: radius });
        if !style.drawn {
            return;
        }
        if well.kind == WellKind::Well {
            self.shine(well, activity, &body, scene);
        } else if activity != Activity::Dark {
            // A bare black dot on a galaxy would look like a flaw in the picture.
            let radius = Size::Units(STELLAR_GLOW * body.shadow() as f32);
            let ink = Ink::new(self.shine.seyfert_color, 3.0);
            scene.sprites.push(Sprite { at, radius, ink, profile: Profile::Glow });
        }
        if style.disk {
            scene.disks.push(self.disk(well, &body));
        }
        if self.common.rings && style.ring_opacity > 0.0 {
            let width = Size::Units((2.0 * self.look.ring_tube * ring / self.look.ring_radius) as f32);
            let ink = Ink::new(style.ring_color, style.ring_opacity);
            scene.rings.push(Ring {
                at,
                radius: Size::Units(ring as f32),
                width,
                ink,
                orientation: Orientation::Skin,
            });
        }
        if body.horizon > body.mark {
            scene.cores.push(Core {
                at,
                radius: body.horizon as f32,
                color: style.core_color,
                orientation: Orientation::Skin,
            });
        }
        scene.cores.push(Core {
            at,
            radius: body.core as f32,
            color: style.core_color,
            orientation: Orientation::Upright,
        });
        if well.rank == 1 {
            scene.rings.push(self.hoop(&body, &scene.projection));
        }

        let precedence = if self.shot.selected == Some(well.id.0) { 1 } else { well.rank.saturating_add(1) };
        let label = |text, color, precedence| Label { at, text, color, clearance: radius, precedence };
        if !style.tag.is_empty() {
            let color = if well.ascendant { self.look.ascendant_color } else { style.ring_color };
            scene.labels.push(label(style.tag, color, 0));
        }
        if self.common.labels {
            let text = format!("{} · {}", well.id, scene.projection.describe_place(at));
            scene.labels.push(label(text, self.look.label_color, precedence));
        }
    }

    pub fn lens(&self, well: &Well, projection: &Projection) -> Option<Lens> {
        let cells = (2.0 * self.constants.horizon(well.mass) * self.look.lens_distance).sqrt() as f32;
        let at = projection.surface.torus.wrap(self.shot.advance(well.at, well.velocity));
        (cells * projection.points_per_cell() > 1.0)
            .then(|| Lens { at, radius: cells * projection.surface.cell_width() })
    }

    fn body(&self, well: &Well, scale: f64, scene: &Scene) -> Body {
        let look = &self.look;
        let surface = scene.projection.surface;
        let scale = scale * f64::from(scene.mark_scale);
        let mark =
            self.common.mark(well.mass) * scale * if well.galaxy > 0.0 { look.galaxy_scale } else { 1.0 };
        let (own, share) = match () {
            _ if well.kind == WellKind::Stellar => (mark * look.stellar_scale, look.core_stellar),
            _ if well.rank == 1 => (mark, look.core_first),
            _ if well.ascendant => (mark, look.core_ascendant),
            _ if well.galaxy > 0.0 => (mark, look.core_galaxy),
            _ => (mark, look.core_other),
        };
        Body {
            at: surface.torus.wrap(self.shot.advance(well.at, well.velocity)),
            mark,
            horizon: self.constants.horizon(well.mass) * f64::from(surface.cell_width()),
            core: own.max(share * f64::from(surface.span()) / 2.0 * scale),
        }
    }

    fn ring_scale(&self, well: &Well) -> f64 {
        match () {
            _ if well.rank == 1 => self.look.ring_first,
            _ if well.ascendant => self.look.ring_ascendant,
            _ => 1.0,
        }
    }

    fn ring_radius(&self, well: &Well, body: &Body) -> f64 {
        (self.look.ring_radius * body.size() * self.ring_scale(well))
            .max(self.look.ring_clearance * body.core)
    }

    fn disk(&self, well: &Well, body: &Body) -> Disk {
        let look = &self.disks;
        let reach = (look.most_sizes * body.size()).min(look.sizes * body.size() + look.marks * body.mark);
        let turn = look.turn * FRAMES_PER_SECOND * self.shot.age(0) + well.id.0 as f64;
        Disk {
            at: body.at,
            radius: reach.max(look.clearance * body.core) as f32,
            turn: (turn % TAU) as f32,
            mirrored: well.spin[2] > 0.0,
            spiral: Spiral {
                arms: look.arms as f32,
                winding: look.winding as f32,
                contrast: look.contrast as f32,
                clear: look.clear as f32,
                edge: look.edge as f32,
                falloff: look.falloff as f32,
                detail: look.detail,
            },
            inner: Ink::new(look.inner_color, look.brightness),
            outer: Ink::new(look.outer_color, look.brightness),
            // Nearly opaque, or a galaxy's light would drown the disk's arms.
            cover: 0.9,
        }
    }

    fn shine(&self, well: &Well, activity: Activity, body: &Body, scene: &mut Scene) {
        let look = &self.shine;
        let at = body.at;
        let ratio = well.eddington.min(1.0);
        let shrink = f64::from(scene.mark_scale);
        let glow = |width: f64, ink, profile| Sprite {
            at,
            radius: Size::Units((body.shadow() + width / 2.0 * shrink) as f32),
            ink,
            profile,
        };
        match activity {
            Activity::Dark => {}
            Activity::Seyfert => {
                let width = look.seyfert_base + look.seyfert_gain * ratio;
                scene.sprites.push(glow(width, Ink::new(look.seyfert_color, 2.2), Profile::Glow));
            }
            Activity::Quasar => {
                let width = look.quasar_base + look.quasar_gain * ratio;
                scene.sprites.push(glow(width, Ink::new(look.quasar_color, 1.35), Profile::Glow));
                let length = ((look.jet_base + look.jet_gain * ratio).min(look.jet_most) * shrink) as f32;
                let width = Size::Units((look.jet_width * shrink) as f32);
                let ink = Ink::new(look.quasar_color, 1.25);
                scene.beams.extend([length, -length].map(|height| Beam {
                    at,
                    tip: Tip::Height(height),
                    width,
                    ink,
                }));
            }
        }
    }

    fn hoop(&self, body: &Body, projection: &Projection) -> Ring {
        let look = &self.hoop;
        let core = body.shadow() * f64::from(projection.project(body.at).scale / projection.viewport.scale);
        let across = (2.0 * look.scale * core).max(look.least).min(look.most);
        Ring {
            at: body.at,
            radius: Size::Points(across as f32 / 2.0),
            width: Size::Points(look.width as f32),
            ink: Ink::new(look.color, if projection.hides(body.at) { look.far_opacity } else { 1.0 }),
            orientation: Orientation::Screen,
        }
    }
}
