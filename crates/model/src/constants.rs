use crate::{Activity, Ledger, Well, WellKind, Wells};
use nullwell_core::Snapshot;

nullwell_core::settings! {
    /// The constants of nature.
    pub struct Constants in "gravity" for level {
        /// G, the strength of gravity.
        g: f64 = 8.0 / 30_000.0 * level.scale() * level.scale() * level.scale()
            => range(0.0, 1000.0).slider(0.0, 0.001 * level.scale() * level.scale() * level.scale())
                .unit("cells³ ÷ (mass · step²)").featured();
        /// c, the speed of light, which sets the size of horizons.
        light_speed: f64 = 1.5 * level.scale()
            => range(0.01, 1000.0).slider(0.25 * level.scale(), 6.0 * level.scale()).unit("cells a step").featured().counting(measure_horizon);
        /// The Plummer softening of every pull.
        softening: f64 = 2.0 * level.scale() => range(0.01, 10_000.0).slider(level.scale(), 8.0 * level.scale()).unit("cells").for_mods(0.5 * level.scale(), 10_000.0);
        /// Gravity fades beyond 1 ÷ this, so that galaxies stay apart. At 0 it is the inverse square all the way.
        fading: f64 = 0.05 / level.scale() => range(0.0, 100.0).slider(0.0, 0.2 / level.scale()).unit("per cell").featured().in_older_saves(0.0);
        /// A body's reach is ∛(this · G · m): its pull is softened within it, and a bound pair merges.
        reach_factor: f64 = 10.0 => range(0.0, 1000.0).slider(0.0, 50.0).unit("steps²");
    }
}

impl Constants {
    /// The radius of a mass's horizon, 2·G·m/c².
    #[inline]
    pub fn horizon(&self, mass: f64) -> f64 {
        2.0 * self.g * mass / (self.light_speed * self.light_speed)
    }

    /// The distance from a mass within which orbits are faster than a step can follow.
    #[inline]
    pub fn reach(&self, mass: f64) -> f64 {
        libm::cbrt(self.reach_factor * self.g * mass)
    }

    /// An upper bound on the reach of a mass, at most 0.2% too large. It avoids the cube root.
    #[inline]
    pub fn rough_reach(&self, mass: f64) -> f64 {
        // Dividing the exponent by 3 gives a first guess, and one Newton step from there never underestimates.
        let cube = self.reach_factor * self.g * mass;
        let guess = f64::from_bits(cube.to_bits() / 3 + 0x2a9f_7893_0000_0000);
        (2.0 * guess + cube / (guess * guess)) * (1.000_001 / 3.0)
    }

    /// The larger of the reach of a mass and `min`. For most bodies this avoids the cube root.
    #[inline]
    pub fn reach_at_least(&self, min: f64, mass: f64) -> f64 {
        if self.reach_factor * self.g * mass > min * min * min { self.reach(mass) } else { min }
    }

    /// The softening of a pair whose heavier body has this mass.
    #[inline]
    pub fn softening_of(&self, mass: f64) -> f64 {
        self.reach_at_least(self.softening, mass)
    }
}

nullwell_core::settings! {
    /// How wells are classified and weighed.
    pub struct Thresholds in "wells" {
        /// The Eddington ratio from which a well is a Seyfert.
        seyfert_ratio: f64 = 0.01 => range(0.0, 1000.0).slider(0.0, 0.2).unit("of Eddington").counting(count_active);
        /// The Eddington ratio from which a well is a quasar.
        quasar_ratio: f64 = 0.1 => range(0.0, 1000.0).slider(0.0, 1.0).unit("of Eddington").featured().counting(count_active);
        /// A well that merges or feeds is Ascendant once its share of the universe, times this, reaches 1.
        ascendant_factor: f64 = 8.1 => range(1.0, 1e6).slider(1.0, 100.0).counting(count_heavy_enough);
        /// How many wells one stellar well stands for (starMult).
        star_mult: f64 = 1000.0 => range(1.0, 1e9).slider(1.0, 10_000.0).unit("wells");
        /// How many Suns a unit of mass is at a well's birth.
        suns_per_mass: f64 = 1e6 => range(0.0, 1e12).unit("Suns");
    }
}

fn measure_horizon(snapshot: &Snapshot) -> String {
    let horizon = |well: &Well| snapshot.settings::<Constants>().horizon(well.mass);
    let first = snapshot.read::<Wells>().with_rank(1).map(horizon);
    first.map_or("No well is born yet".into(), |cells| format!("Well #1's horizon: {cells:.3} cells"))
}

fn count_active(snapshot: &Snapshot) -> String {
    let wells = snapshot.read::<Wells>();
    let thresholds = snapshot.settings::<Thresholds>();
    let full_wells = || wells.iter().filter(|well| well.kind == WellKind::Well);
    let [quasars, seyferts] = [Activity::Quasar, Activity::Seyfert]
        .map(|activity| full_wells().filter(|well| thresholds.activity(well) == activity).count());
    format!("Quasars: {quasars} · Seyferts: {seyferts} · wells: {}", full_wells().count())
}

fn count_heavy_enough(snapshot: &Snapshot) -> String {
    let wells = snapshot.read::<Wells>();
    let thresholds = snapshot.settings::<Thresholds>();
    let ledger = snapshot.read::<Ledger>();
    let is_heavy_enough = |well: &&Well| ledger.share(well, &thresholds) * thresholds.ascendant_factor >= 1.0;
    format!("Wells that are heavy enough: {}", wells.born().filter(is_heavy_enough).count())
}

impl Thresholds {
    /// How brightly a well feeds.
    pub fn activity(&self, well: &Well) -> Activity {
        match well.eddington {
            0.0 => Activity::Dark,
            ratio if ratio >= self.quasar_ratio => Activity::Quasar,
            ratio if ratio >= self.seyfert_ratio => Activity::Seyfert,
            _ => Activity::Dark,
        }
    }

    /// The mass of one of the wells that this one stands for.
    pub fn own_mass(&self, well: &Well) -> f64 {
        if well.kind == WellKind::Stellar { well.mass / self.star_mult } else { well.mass }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use nullwell_core::settings::SettingsGroup;

    #[test]
    fn a_rough_reach_is_never_short_and_seldom_long() {
        let constants = Constants::at_level(6);
        for mass in (-900..900).map(|power| libm::pow(1.03, power.into())) {
            assert!((1.0..1.002).contains(&(constants.rough_reach(mass) / constants.reach(mass))), "{mass}");
        }
    }
}
