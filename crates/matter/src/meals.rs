//! What wells take from the gas.

use glam::{Vec2, Vec4};
use nullwell_grid::Mesh;
use nullwell_model::{Amount, GasField, Meal, Vector};

/// Works out each meal from the nodes round it, and marks in `kicks` what share of each node is eaten.
pub(crate) fn serve(gas: &mut GasField, momentum: &Mesh<Vec2>, kicks: &mut Mesh<Vec4>, most_eaten: f32) {
    // Weight each node by its mass, so that all the nodes round a well lose the same share.
    let weights_of = |meal: &Meal| {
        let mut weights = gas.meal_nodes(meal.at, meal.radius);
        let mass =
            weights.iter().map(|(at, weight)| gas.mesh[*at] * weight).sum::<f32>().max(f32::MIN_POSITIVE);
        weights.iter_mut().for_each(|(at, weight)| *weight *= gas.mesh[*at] / mass);
        weights
    };
    let all_weights: Vec<_> = gas.meals.iter().map(weights_of).collect();
    let GasField { mesh, meals, .. } = gas;
    for (meal, weights) in meals.iter().zip(&all_weights) {
        weights.iter().for_each(|(at, weight)| kicks[*at].z += meal.wanted as f32 * weight);
    }
    for (meal, weights) in meals.iter_mut().zip(all_weights) {
        for (at, weight) in weights {
            let mass = mesh[at].max(f32::MIN_POSITIVE);
            let asked = kicks[at].z;
            if asked > 0.0 {
                let given = asked.min(most_eaten * mass);
                let portion = meal.wanted * f64::from(weight) * f64::from(given / asked);
                meal.served += Amount::moving(portion, Vector::from(momentum[at] / mass));
                kicks[at].w = given / mass;
            }
        }
    }
}
