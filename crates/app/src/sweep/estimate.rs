//! A mean with its 95% interval.

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub lives: usize,
    pub mean: f64,
    /// Half the width of Student's 95% interval. One life gives none.
    pub margin: Option<f64>,
}

impl Estimate {
    pub fn of(values: &[f64]) -> Option<Self> {
        let lives = values.len();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin =
            (lives > 1).then(|| distrs::StudentsT::ppf(0.975, count - 1.0) * (variance / count).sqrt());
        (lives > 0).then_some(Self { lives, mean, margin })
    }

    pub fn interval(self) -> [f64; 2] {
        [-1.0, 1.0].map(|side| self.mean + side * self.margin.unwrap_or(0.0))
    }

    /// The interval's ends, which are `None` if there is no interval.
    pub fn ends(self) -> [Option<f64>; 2] {
        self.interval().map(|end| self.margin.map(|_| end))
    }
}

pub(super) fn is_outcome(column: &str) -> bool {
    !["seed", "level"].contains(&column)
}

#[cfg(test)]
mod tests {
    use super::Estimate;

    #[test]
    fn the_interval_is_students() {
        // The deviation is √2.5, and t at 4 degrees of freedom is 2.7764.
        let estimate = Estimate::of(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap();
        assert_eq!(estimate.mean, 3.0);
        approx::assert_abs_diff_eq!(estimate.margin.unwrap(), 2.7764 * 0.5f64.sqrt(), epsilon = 1e-4);
    }
}
