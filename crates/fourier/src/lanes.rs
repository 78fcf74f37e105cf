//! Four floats that act as one number, so that rustfft's scalar code runs four transforms at once.
//!
//! Its own SIMD code would be as fast, but gives different bits on different processors.

use rustfft::num_complex::Complex;
use rustfft::num_traits::{FromPrimitive, Num, One, Signed, Zero};
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};
use wide::f32x4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lanes(pub f32x4);

impl Lanes {
    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self(f32x4::splat(value))
    }

    fn map(self, each: impl Fn(f32) -> f32) -> Self {
        Self(self.0.to_array().map(each).into())
    }
}

#[inline(always)]
pub(crate) fn transpose([a, b, c, d]: [Complex<Lanes>; 4]) -> [Complex<Lanes>; 4] {
    let re = f32x4::transpose([a.re.0, b.re.0, c.re.0, d.re.0]);
    let im = f32x4::transpose([a.im.0, b.im.0, c.im.0, d.im.0]);
    let line = |line: usize| Complex::new(Lanes(re[line]), Lanes(im[line]));
    [line(0), line(1), line(2), line(3)]
}

#[inline(always)]
pub(crate) fn times_i(z: Complex<Lanes>) -> Complex<Lanes> {
    Complex::new(-z.im, z.re)
}

macro_rules! lane_by_lane {
    ($($trait:ident::$method:ident),*) => {$(
        impl $trait for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

lane_by_lane!(Add::add, Sub::sub, Mul::mul, Div::div);

impl Neg for Lanes {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Rem for Lanes {
    type Output = Self;

    fn rem(self, other: Self) -> Self {
        self - (self / other).map(f32::trunc) * other
    }
}

impl Zero for Lanes {
    #[inline(always)]
    fn zero() -> Self {
        Self::default()
    }

    fn is_zero(&self) -> bool {
        *self == Self::zero()
    }
}

impl One for Lanes {
    fn one() -> Self {
        Self::splat(1.0)
    }
}

impl Num for Lanes {
    type FromStrRadixErr = <f32 as Num>::FromStrRadixErr;

    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
        f32::from_str_radix(text, radix).map(Self::splat)
    }
}

impl Signed for Lanes {
    fn abs(&self) -> Self {
        self.map(f32::abs)
    }

    fn abs_sub(&self, other: &Self) -> Self {
        (*self - *other).map(|difference| difference.max(0.0))
    }

    fn signum(&self) -> Self {
        self.map(f32::signum)
    }

    fn is_positive(&self) -> bool {
        self.0.to_array().iter().all(|lane| *lane > 0.0)
    }

    fn is_negative(&self) -> bool {
        (-*self).is_positive()
    }
}

impl FromPrimitive for Lanes {
    fn from_i64(value: i64) -> Option<Self> {
        Some(Self::splat(value as f32))
    }

    fn from_u64(value: u64) -> Option<Self> {
        Some(Self::splat(value as f32))
    }

    fn from_f64(value: f64) -> Option<Self> {
        Some(Self::splat(value as f32))
    }
}
