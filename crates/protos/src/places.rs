use nullwell_model::{BitGrid, Torus, Vector, WebDensity};

/// The `count` densest places of the web that stand at least `spacing` apart, densest first, each
/// with its density. There are fewer where the web has no room for more.
pub(crate) fn densest(web: &WebDensity, torus: Torus, count: usize, spacing: f64) -> Vec<(Vector, f64)> {
    let (shape, density) = (web.mesh.shape(), web.mesh.nodes());
    // The bits of a positive float sort as it does.
    let mut order: Vec<_> = (0u32..)
        .zip(density)
        .filter(|(_, density)| **density > 0.0)
        .map(|(node, density)| (!density.to_bits(), node))
        .collect();
    order.sort_unstable();

    let (mut crowded, mut places) = (BitGrid::new(shape), Vec::new());
    for (_, node) in order {
        if places.len() == count {
            break;
        }
        if !crowded.get([node / shape.cols, node % shape.cols]) {
            torus.nodes_within(shape, web.place(node as usize, Vector::ZERO), spacing, |near, step| {
                if step.length() < spacing {
                    crowded.set(near, true);
                }
            });
            places.push((web.place(node as usize, Vector::new(0.5, 0.5)), density[node as usize].into()));
        }
    }
    places
}
