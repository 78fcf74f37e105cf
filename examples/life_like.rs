//! Another field rule: until the Data Nova, the lit cells also live and die as in Conway's Life.
//! `cargo run --release --example life_like -- --view 2d --set life_like.born=36`.

use nullwell::core::{Builder, Plugin, Stage, World, settings};
use nullwell::model::{BitGrid, Epoch, Life, Lit};

settings! {
    /// The rule, as in B3/S23.
    struct LifeLikeSettings in "life_like" {
        /// Each digit is a number of lit neighbours with which a dark cell is born.
        born: u32 = 3 => range(0.0, 876_543_210.0).featured();
        /// Each digit is a number of lit neighbours with which a lit cell survives.
        survives: u32 = 23 => range(0.0, 876_543_210.0).featured();
    }
}

struct LifeLike;

impl Plugin for LifeLike {
    fn name(&self) -> &'static str {
        "life_like"
    }

    fn build(&self, builder: &mut Builder) {
        // The fronts write the grid in `Stage::Pulse`, so this takes the stage after.
        builder.settings::<LifeLikeSettings>().system(Stage::Form, generation);
    }
}

fn generation(world: &World) {
    if world.read::<Life>().epoch != Epoch::Data {
        return;
    }
    let settings = world.settings::<LifeLikeSettings>();
    let [born, survives] = [settings.born, settings.survives].map(|digits| digits.to_string().into_bytes());
    let lit = &mut world.write::<Lit>().0;
    let torus = lit.torus();
    *lit = BitGrid::from_fn(torus, |[row, col]| {
        let around = (0..9).filter(|place| *place != 4);
        let neighbours = around.filter(|place| {
            lit.get(torus.cell(i64::from(row) + place / 3 - 1, i64::from(col) + place % 3 - 1))
        });
        if lit.get([row, col]) { &survives } else { &born }.contains(&(b'0' + neighbours.count() as u8))
    });
}

fn main() -> std::process::ExitCode {
    nullwell::app().plugin(LifeLike).main()
}
