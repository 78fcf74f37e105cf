use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A place, step or velocity in the plane, in cells. Cell `(r, c)` covers `[r, r + 1) × [c, c + 1)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Vector {
    /// Round the tube.
    pub row: f64,
    /// Round the ring.
    pub col: f64,
}

impl Vector {
    /// The zero vector.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// From its parts.
    #[inline]
    pub const fn new(row: f64, col: f64) -> Self {
        Self { row, col }
    }

    /// The unit vector at this angle from the row axis.
    pub fn at_angle(angle: f64) -> Self {
        Self::new(libm::cos(angle), libm::sin(angle))
    }

    /// The middle of a cell.
    #[inline]
    pub fn centre_of([row, col]: [u32; 2]) -> Self {
        Self::new(f64::from(row) + 0.5, f64::from(col) + 0.5)
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.row * other.row + self.col * other.col
    }

    /// The normal part of the cross product.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.row * other.col - self.col * other.row
    }

    /// The length, squared.
    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident($a:ident, $b:ident: $right:ty) => $row:expr, $col:expr;)*) => {$(
        impl $trait<$right> for Vector {
            type Output = Self;

            #[inline]
            fn $method(self, $b: $right) -> Self {
                let $a = self;
                Self::new($row, $col)
            }
        }
    )*};
}

operators! {
    Add::add(a, b: Vector) => a.row + b.row, a.col + b.col;
    Sub::sub(a, b: Vector) => a.row - b.row, a.col - b.col;
    Mul::mul(a, factor: f64) => a.row * factor, a.col * factor;
    Div::div(a, divisor: f64) => a.row / divisor, a.col / divisor;
}

impl Neg for Vector {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl AddAssign for Vector {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl std::iter::Sum for Vector {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}

impl From<glam::Vec2> for Vector {
    #[inline]
    fn from(vector: glam::Vec2) -> Self {
        Self::new(vector.x.into(), vector.y.into())
    }
}

impl Vector {
    /// The vector in single precision, as parcels and meshes hold it.
    #[inline]
    pub fn narrow(self) -> glam::Vec2 {
        glam::Vec2::new(self.row as f32, self.col as f32)
    }
}
