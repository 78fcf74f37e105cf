use crate::{WellSettings, census};
use nullwell_core::{Random, World};
use nullwell_model::events::WellBorn;
use nullwell_model::{GasField, Spin, Thresholds, Vector, WellKind, Wells};

/// Gives each site in dense gas a chance to become a well.
pub(crate) fn form_wells(world: &World) {
    let settings = world.settings::<WellSettings>();
    let gas = world.local::<GasField>();
    let mut random = world.random();
    let suns_per_mass = world.settings::<Thresholds>().suns_per_mass;
    let mut any_born = false;
    world.write::<Wells>().update(|well| {
        if well.is_site() && random.chance(settings.birth_rate) && gas.density(well.at) > gas.dense_above {
            (well.kind, well.born, any_born) = (WellKind::Well, world.step(), true);
            well.spin = tilted_spin(&settings, &mut random);
            well.suns = well.mass * suns_per_mass;
            world.emit(WellBorn::from(&*well));
        }
    });
    if any_born {
        census::rank(world);
    }
}

fn tilted_spin(settings: &WellSettings, random: &mut Random) -> Spin {
    let size = settings.birth_spin * random.unit();
    let tilt = settings.birth_tilt.to_radians() * random.unit();
    let across = Vector::at_angle(random.angle()) * (size * libm::sin(tilt));
    [across.row, across.col, size * libm::cos(tilt)]
}
