//! Long sums, with the same bits from vectors of any width. They belong inside [`widest!`](crate::widest!).

use crate::{BATCH, Vector};
use glam::Vec2;
use std::ops::AddAssign;

/// So many sums run side by side, whatever the processor's vectors hold.
const LANES: usize = 16;

/// Adds the upper half of the lanes to the lower, until two are left: the sums of the even and the odd ones.
#[inline(always)]
fn fold<T: Copy + AddAssign>(mut lanes: [T; LANES]) -> [T; 2] {
    for half in [8, 4, 2] {
        for lane in 0..half {
            lanes[lane] += lanes[lane + half];
        }
    }
    [lanes[0], lanes[1]]
}

#[inline(always)]
fn lane_sums<T: Copy + Default + From<f32> + AddAssign>(values: &[f32]) -> [T; 2] {
    let (mut sums, (full, odd), mut padded) =
        ([T::default(); LANES], values.as_chunks::<LANES>(), [0.0; LANES]);
    if !odd.is_empty() {
        padded[..odd.len()].copy_from_slice(odd);
        sums = padded.map(T::from);
    }
    for values in full {
        for lane in 0..LANES {
            sums[lane] += values[lane].into();
        }
    }
    fold(sums)
}

/// The sum in double precision.
#[inline(always)]
pub fn sum(values: &[f32]) -> f64 {
    let [even, odd] = lane_sums::<f64>(values);
    even + odd
}

/// The sum of a batch of products. Each lane adds up too few for single precision to lose any that counts.
#[inline(always)]
pub fn dot(values: &[f32; BATCH], weights: &[f32; BATCH]) -> f64 {
    let mut products = [0.0; BATCH];
    for at in 0..BATCH {
        products[at] = values[at] * weights[at];
    }
    let [even, odd] = lane_sums::<f32>(&products);
    (even + odd).into()
}

/// The sum of vectors, each times its weight.
#[inline(always)]
pub fn weighted_sum(vectors: &[Vec2], weights: &[f32]) -> Vector {
    let (mut whole, mut products) = (Vector::ZERO, [[0.0; 2]; BATCH]);
    for (vectors, weights) in vectors.chunks(BATCH).zip(weights.chunks(BATCH)) {
        for ((product, vector), weight) in products.iter_mut().zip(vectors).zip(weights) {
            *product = [vector.x * weight, vector.y * weight];
        }
        whole += Vec2::from(lane_sums(products[..vectors.len()].as_flattened())).into();
    }
    whole
}
