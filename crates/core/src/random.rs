use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;
use std::f64::consts::TAU;

/// Random numbers that are the same on every machine.
#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

impl Random {
    /// The stream with this name and these keys. Similar keys give unrelated streams.
    pub fn keyed(name: &str, keys: &[u64]) -> Self {
        let bytes: Vec<u8> = keys.iter().flat_map(|key| key.to_le_bytes()).chain(name.bytes()).collect();
        Self(Pcg64Mcg::new(xxhash_rust::xxh3::xxh3_128(&bytes)))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `[0, 1)`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// Uniform in `0..count`.
    pub fn index(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// Uniform in `[0, 2π)`.
    pub fn angle(&mut self) -> f64 {
        TAU * self.unit()
    }

    /// Normal, with mean 0 and standard deviation 1.
    pub fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(1.0 - self.unit())).sqrt() * libm::cos(self.angle())
    }
}
