//! The smooth light of stars, and the colours and dust of the gas. Densities are in units of the mean.

use super::MatterLook;
use super::emission::Emission;
use super::light::{Light, sigmoid};
use glam::{Vec2, Vec3A, Vec4};
use nullwell_core::Color;
use nullwell_grid::{Mesh, PARALLEL_GRAIN, Shape, smoothed};
use nullwell_model::Parcels;
use nullwell_scene::{Chart, Ink, Nebula, Scene, Skin};
use rayon::prelude::*;

/// At the first Mach number, gas is half way from rose to its own colour. At the second, it is half way from that to
/// the colour of fast gas. So hot gas is warm in colour.
const MACH_THRESHOLDS: [f32; 2] = [1.4, 4.8];
/// How far the hue of fast gas is [`hue_shifted`].
const FAST_SHIFT: f32 = 0.26;
/// The extra hue shift of all gas when the lattice turns fast. It gives instant feedback, as galaxies respond slowly.
const TURNING_SHIFT: f32 = 0.38;
/// The turning, in radians a step, that gives half of that shift: nearly twice the default.
const HALF_SHIFT_TURNING: f32 = 0.0115;
/// The colour of hot gas, and the sound speed at which gas is half way to it: nearly twice the default, at the default
/// level.
const HOT: (Color, f32) = (Color::hex(0xff5a3c), 0.027);
/// The fading of gravity, at the default level, that halves the brightness of gas far from any galaxy. So galaxies seem
/// to light gas as far as they pull it.
const HALF_BRIGHT_FADING: f32 = 0.075;
/// The background light at which gas is half way to dust, and that at which it has half stopped shining.
const BACKLIT: [f32; 2] = [0.26, 0.75];
/// The range of void densities that the exposure adapts to. Voids are full after the nova, and empty later.
const VOID_DENSITIES: [f32; 2] = [0.35, 1.0];

/// The quantities that set the colour of clouds at each node of the skin.
pub(super) struct CloudColoring {
    /// The clouds' mean speed.
    speeds: Mesh<f32>,
    /// If any species has its own colour: the mean colour of such species times their share, with the share in `w`.
    hues: Option<Mesh<Vec4>>,
}

impl CloudColoring {
    pub fn measure(parcels: &Parcels, emissions: &[Emission]) -> Self {
        /// Neighbours are alike, so about this many parcels are enough.
        const SAMPLE_SIZE: usize = 40_000;
        let stride = parcels.len().div_ceil(SAMPLE_SIZE);
        let clouds = || emissions.iter().filter(|emission| emission.cloud > 0.0);
        let sampled =
            |emission: &Emission| emission.run.clone().step_by(stride).map(|index| parcels.get(index));
        let mut sums = Mesh::<Vec2>::new(Shape::with_rows(32));
        let mut speeds = Mesh::default();
        let moving = clouds().flat_map(sampled);
        sums.deposit_all(
            moving.map(|parcel| (parcel.spot, Vec2::new(Vec2::from(parcel.velocity).length(), 1.0))),
        );
        sums.filter(&mut speeds, |speed, around| {
            let sum = smoothed(around) + around[1][1];
            *speed = sum.x / (sum.y + 0.01);
        });
        let hues = clouds().any(|emission| emission.hue.is_some()).then(|| {
            let mut colored = Mesh::<Vec4>::new(Shape::with_rows(128));
            let mut all = Mesh::<f32>::new(Shape::with_rows(128));
            for emission in clouds() {
                let masses = || sampled(emission).map(|parcel| (parcel.spot, parcel.mass * emission.cloud));
                all.deposit_all(masses());
                emission.hue.inspect(|hue| {
                    colored.deposit_all(masses().map(|(spot, mass)| (spot, hue.extend(1.0) * mass)))
                });
            }
            colored.blur(1.5);
            all.blur(1.5);
            let shares = colored.nodes_mut().iter_mut().zip(all.nodes());
            shares.for_each(|(colored, all)| *colored /= all.max(f32::MIN_POSITIVE));
            colored.doubled()
        });
        Self { speeds: speeds.doubled().doubled().doubled(), hues }
    }
}

/// The laws that colour gas.
#[derive(Clone, Copy)]
pub(super) struct GasLaws {
    /// The speed of sound in gas.
    pub sound: f32,
    /// The angle by which its velocity turns in a step.
    pub turning: f32,
    /// How fast gravity fades, per cell.
    pub fading: f32,
    /// The level's scale of lengths and speeds.
    pub scale: f32,
}

/// The colours and strengths of one frame.
struct Palette {
    slow: Vec3A,
    fast: Vec3A,
    /// The colour of gas near young stars.
    rose: Vec3A,
    /// The colour between a galaxy's arms.
    veil: Vec3A,
    /// The colour of a galaxy's old body.
    gold: Vec3A,
    starlight: f32,
    bloom: f32,
    /// How much of the gas's light spills round it.
    gas_bloom: f32,
    haze: f32,
    /// What is left of the haze far from galaxies.
    reach: f32,
    dust: f32,
    laws: GasLaws,
    /// The density of the voids.
    voids: f32,
    /// 1 in the whole view, falling towards 0 close up, where glows would look like fog.
    far: f32,
}

/// Adds starlight to the skin, and lays the gas over it.
pub(super) fn paint(
    light: &Light,
    CloudColoring { speeds, hues }: &CloudColoring,
    laws: GasLaws,
    chart: Chart,
    density: Mesh<f32>,
    look: &MatterLook,
    scene: &mut Scene,
) {
    let [slow, young, knot, gold] = [look.gas_color, look.young_color, look.dense_gas_color, look.old_color]
        .map(|color| Ink::new(color, 1.0).light());
    let [starlight, gas_glow] =
        [look.starlight, look.gas_glow].map(|opacity| Ink::new(Color::hex(0xffffff), opacity).light().x);
    let sampled = light.spread.nodes().iter().step_by(61);
    let voids = sampled.len() as f32 / sampled.map(|node| (node.w + 0.1).recip()).sum::<f32>();
    let far = scene.mark_scale;
    let voids = voids.min(VOID_DENSITIES[1]);
    // With few parcels, each is spread so wide that it would look like fog, so lower the exposure.
    let exposure =
        (VOID_DENSITIES[0] / voids.max(VOID_DENSITIES[0])).powf(1.7) * light.fineness.min(1.0).sqrt();
    // Crests are drawn as a multiple of the haze, so the haze must stay above zero.
    let haze = 0.62 * look.nebula as f32 * (0.15 + 0.85 * far) * exposure + 1e-4;
    let turned = sigmoid((laws.turning / HALF_SHIFT_TURNING).powi(4), 1.0);
    let heat = sigmoid((laws.sound / laws.scale / HOT.1).min(100.0).powi(10), 1.0);
    let heated = |light: Vec3A| light.lerp(Ink::new(HOT.0, 1.0).light() * light.max_element(), heat);
    let palette = Palette {
        slow: heated(slow.lerp(hue_shifted(slow, TURNING_SHIFT), turned)),
        fast: heated(hue_shifted(slow, FAST_SHIFT + TURNING_SHIFT * turned)),
        rose: heated(slow.lerp(knot, 0.33)),
        veil: heated(slow.lerp(young, 0.6)),
        reach: 1.0 - 0.95 * sigmoid((laws.fading * laws.scale / HALF_BRIGHT_FADING).min(100.0).powi(10), 1.0),
        gold,
        starlight,
        bloom: look.bloom as f32,
        gas_bloom: look.bloom as f32 * gas_glow,
        haze: haze * gas_glow,
        dust: look.dust as f32,
        laws,
        voids,
        far,
    };

    let mut hazes = Mesh::<Vec4>::new(Skin::SHAPE);
    let mut dust = Mesh::<f32>::new(Skin::SHAPE);
    let estimates = (light.near.nodes(), light.wide.nodes(), light.spread.nodes());
    let nodes = (scene.skin.0.nodes_mut(), hazes.nodes_mut(), dust.nodes_mut(), estimates, speeds.nodes());
    nodes.into_par_iter().enumerate().with_min_len(PARALLEL_GRAIN / 8).for_each(
        |(node, (skin, haze, dust, (near, wide, spread), speed))| {
            let own = hues.as_ref().map(|hues| hues.nodes()[node]);
            (*skin, *haze, *dust) = palette.shade(*skin, [*near, *wide, *spread], *speed, own);
        },
    );
    let crests = young.lerp(Vec3A::ONE, 0.04) * (0.056 * (0.4 + 0.6 * far) / haze);
    scene.nebula = Some(Nebula { chart, density, haze: hazes, crests, dust });
}

/// A saturated colour of the same brightness, with its hue moved by `share` from blue to green, green to red, or red to
/// blue.
fn hue_shifted(light: Vec3A, share: f32) -> Vec3A {
    let mixed = light.lerp(Vec3A::new(light.y, light.z, light.x), share);
    let pure = mixed - 0.95 * mixed.min_element();
    pure * (light.max_element() / (pure.max_element() + f32::MIN_POSITIVE))
}

impl Palette {
    /// The skin's light, the haze and the dust at a node, given the light of earlier painters and any `own`
    /// [hue](CloudColoring::hues).
    #[inline(always)]
    fn shade(
        &self,
        skin: Vec3A,
        [near, wide, spread]: [Vec4; 3],
        speed: f32,
        own: Option<Vec4>,
    ) -> (Vec3A, Vec4, f32) {
        let stars = Vec3A::from_vec4(near * 0.012 + (wide * 0.005 + spread * 0.002) * self.bloom)
            / (1.0 + (wide.x + wide.z) / 25.0);
        // Blue light is that of young stars, which are few; so red is the best measure of a galaxy's body.
        let old = (0.3 * wide.x + 0.7 * spread.x - 0.2 * spread.z).max(0.0);
        let body = 0.011 * self.bloom * old * old / ((old + 4.0) * (1.0 + old / 25.0));

        // Gas glows against a dark background, and shows as dust against a bright one.
        let behind = skin.x + body;
        let shining = (1.0 - sigmoid(behind, BACKLIT[1])).powi(2);
        let dust = 3.2 * self.dust * sigmoid(behind, BACKLIT[0]).powi(2) * wide.w
            / ((wide.w + 0.8) * (1.0 + 0.3 * behind));

        // Galaxies and filaments light the thin gas round them.
        let illumination = spread.x + 0.3 * spread.z + 0.3 * (spread.w - self.voids).max(0.0);
        let lit = illumination / (illumination + 0.6);
        let [moving, fast] = MACH_THRESHOLDS
            .map(|mach| sigmoid((speed / (self.laws.sound + f32::EPSILON)).min(100.0).powi(2), mach * mach));
        let hue = self.rose.lerp(self.slow, moving).lerp(self.fast, fast).lerp(self.rose, 0.3 * lit);
        let reach = self.reach + (1.0 - self.reach) * lit.powi(4);
        let haze = hue * (self.haze * reach * shining * (1.0 + 3.0 * lit * (1.0 - sigmoid(spread.w, 1.6))));
        let veil = self.veil * (0.008 * wide.w * wide.w / ((wide.w + 5.0) * (1.0 + wide.w / 20.0)))
            + self.rose
                * (0.2 * self.voids.powi(2) * sigmoid(spread.w, 1.6).powi(2) + 0.13 * self.far * lit * lit);

        let recolored = |light: Vec3A| {
            own.map_or(light, |own| light * (1.0 - own.w) + Vec3A::from_vec4(own) * light.max_element())
        };
        let haze = recolored(haze);
        let veil = recolored(veil);

        let light =
            skin + (stars + self.gold * body) * self.starlight + veil * (reach * shining * self.gas_bloom);
        (light, haze.extend(wide.w + 0.15 * (near.w - wide.w)), dust)
    }
}
