use nullwell_model::{BitGrid, Torus, Vector, WebDensity};

/// The `count` densest places of the web that are at least `spacing` apart, densest first, each
/// with its density. There are fewer where the web has no room for more.
pub(crate) fn densest(web: &WebDensity, torus: Torus, count: usize, spacing: f64) -> Vec<(Vector, f64)> {
    let shape = web.mesh.shape();
    let density = web.mesh.nodes();
    // Positive floats sort in the same order as their bits.
    let mut ranked_nodes: Vec<_> = (0u32..)
        .zip(density)
        .filter(|(_, density)| **density > 0.0)
        .map(|(node, density)| (!density.to_bits(), node))
        .collect();
    ranked_nodes.sort_unstable();

    let mut excluded = BitGrid::new(shape);
    let mut places = Vec::new();
    for (_, node) in ranked_nodes {
        if places.len() == count {
            break;
        }
        if !excluded.get([node / shape.cols, node % shape.cols]) {
            torus.nodes_within(shape, web.place(node as usize, Vector::ZERO), spacing, |near, step| {
                if step.length() < spacing {
                    excluded.set(near, true);
                }
            });
            places.push((web.place(node as usize, Vector::new(0.5, 0.5)), density[node as usize].into()));
        }
    }
    places
}
