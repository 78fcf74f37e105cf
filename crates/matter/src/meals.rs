//! What wells take from the gas.

use nullwell_model::{Amount, GasField, Meal, Vector};

/// Works out each meal from the nodes round it, and marks what share of each node is eaten.
pub(crate) fn lay_table(gas: &mut GasField, most_eaten: f32) {
    // Each node is asked for its part of the mass on the table, so all round a well lose alike.
    let table = |meal: &Meal| {
        let table = gas.table(meal.at, meal.radius);
        let mass =
            table.iter().map(|(at, weight)| gas.mesh[*at].z * weight).sum::<f32>().max(f32::MIN_POSITIVE);
        table.into_iter().map(|(at, weight)| (at, weight * gas.mesh[at].z / mass)).collect::<Vec<_>>()
    };
    let tables: Vec<_> = gas.meals.iter().map(table).collect();
    let GasField { mesh, meals, .. } = gas;
    for (meal, table) in meals.iter().zip(&tables) {
        table.iter().for_each(|(at, weight)| mesh[*at].w += meal.wanted as f32 * weight);
    }
    let mut shares = Vec::new();
    for (meal, table) in meals.iter_mut().zip(tables) {
        for (at, weight) in table.into_iter().filter(|(at, _)| mesh[*at].w > 0.0) {
            let [flow_row, flow_col, mass, asked] = mesh[at].to_array();
            let given = asked.min(most_eaten * mass);
            let portion = meal.wanted * f64::from(weight) * f64::from(given / asked);
            meal.served += Amount::moving(portion, Vector::new(flow_row.into(), flow_col.into()));
            shares.push((at, given / mass.max(f32::MIN_POSITIVE)));
        }
    }
    for (at, share) in shares {
        mesh[at].w = share;
    }
}

/// The parcels' masses round as they shrink, so the wells get just what was really `eaten`.
pub(crate) fn settle(gas: &mut GasField, eaten: Amount) {
    let planned: Amount = gas.meals.iter().map(|meal| meal.served).sum();
    for meal in gas.meals.iter_mut().filter(|meal| meal.served.mass > 0.0) {
        meal.served = meal.served + (eaten - planned) * (meal.served.mass / planned.mass);
    }
}
