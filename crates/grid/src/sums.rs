//! Long sums that give the same bits at any SIMD width. Call them inside [`widest!`](crate::widest!).

use crate::{BATCH, Vector};
use glam::Vec2;
use std::ops::AddAssign;

/// The number of partial sums. It is fixed, whatever the processor's SIMD width.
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
    let mut sums = [T::default(); LANES];
    let (chunks, remainder) = values.as_chunks::<LANES>();
    let mut padded = [0.0; LANES];
    if !remainder.is_empty() {
        padded[..remainder.len()].copy_from_slice(remainder);
        sums = padded.map(T::from);
    }
    for values in chunks {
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

/// The dot product of two batches. Each lane adds so few terms that single precision is enough.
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
    let mut total = Vector::ZERO;
    let mut products = [[0.0; 2]; BATCH];
    for (vectors, weights) in vectors.chunks(BATCH).zip(weights.chunks(BATCH)) {
        for ((product, vector), weight) in products.iter_mut().zip(vectors).zip(weights) {
            *product = [vector.x * weight, vector.y * weight];
        }
        total += Vec2::from(lane_sums(products[..vectors.len()].as_flattened())).into();
    }
    total
}
