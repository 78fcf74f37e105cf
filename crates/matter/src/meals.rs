//! What wells take from the gas.

use glam::{Vec2, Vec4};
use nullwell_grid::Mesh;
use nullwell_model::{Amount, GasField, Meal, Vector};

/// Works out each meal from the nodes round it, and marks in `kicks` what share of each node is eaten.
pub(crate) fn serve(gas: &mut GasField, momentum: &Mesh<Vec2>, kicks: &mut Mesh<Vec4>, most_eaten: f32) {
    // Each node is asked for its part of the mass on the table, so all round a well lose alike.
    let table = |meal: &Meal| {
        let mut table = gas.table(meal.at, meal.radius);
        let mass =
            table.iter().map(|(at, weight)| gas.mesh[*at] * weight).sum::<f32>().max(f32::MIN_POSITIVE);
        table.iter_mut().for_each(|(at, weight)| *weight *= gas.mesh[*at] / mass);
        table
    };
    let tables: Vec<_> = gas.meals.iter().map(table).collect();
    let GasField { mesh, meals, .. } = gas;
    for (meal, table) in meals.iter().zip(&tables) {
        table.iter().for_each(|(at, weight)| kicks[*at].z += meal.wanted as f32 * weight);
    }
    for (meal, table) in meals.iter_mut().zip(tables) {
        for (at, weight) in table {
            let (mass, asked) = (mesh[at].max(f32::MIN_POSITIVE), kicks[at].z);
            if asked > 0.0 {
                let given = asked.min(most_eaten * mass);
                let portion = meal.wanted * f64::from(weight) * f64::from(given / asked);
                meal.served += Amount::moving(portion, Vector::from(momentum[at] / mass));
                kicks[at].w = given / mass;
            }
        }
    }
}
