//! Estimates with 95% confidence intervals, from sums of whole numbers.

/// The normal quantile for 95%.
const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    fn around(mean: f64, centre: f64, margin: f64) -> Self {
        // Adding zero turns a rounded −0 into 0.
        let round = |value: f64| (value * 1e5).round() / 1e5 + 0.0;
        Self { mean: round(mean), low: round(centre - margin), high: round(centre + margin) }
    }

    /// The share of trials that were hits, with Wilson's interval, which holds for rare events.
    pub fn share(hits: u64, trials: u64) -> Self {
        let n = trials.max(1) as f64;
        let p = hits as f64 / n;
        let spread = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
        let scale = 1.0 + Z * Z / n;
        Self::around(p, (p + Z * Z / (2.0 * n)) / scale, spread / scale)
    }

    /// For a quantity that lies between 0 and 1.
    pub fn clamped(self) -> Self {
        Self { low: self.low.max(0.0), high: self.high.min(1.0), ..self }
    }

    /// Whether the intervals are apart.
    pub fn differs_from(self, other: Self) -> bool {
        self.low > other.high || self.high < other.low
    }
}

/// The total of `x` over the total of `y`, where each game gives one of each. Events within a
/// game are not independent, so the interval comes from how whole games vary.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ratio {
    games: i128,
    x: i128,
    y: i128,
    xx: i128,
    xy: i128,
    yy: i128,
}

impl Ratio {
    pub fn add(&mut self, x: i64, y: i64) {
        let (x, y) = (i128::from(x), i128::from(y));
        self.merge(Self { games: 1, x, y, xx: x * x, xy: x * y, yy: y * y });
    }

    pub fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.x += other.x;
        self.y += other.y;
        self.xx += other.xx;
        self.xy += other.xy;
        self.yy += other.yy;
    }

    /// `None` if there was nothing to divide by.
    pub fn estimate(self) -> Option<Estimate> {
        (self.y > 0).then(|| {
            let [n, x, y, xx, xy, yy] =
                [self.games, self.x, self.y, self.xx, self.xy, self.yy].map(|sum| sum as f64);
            let mean = x / y;
            let residuals = (xx - 2.0 * mean * xy + mean * mean * yy).max(0.0);
            let error = (residuals * n / (n - 1.0).max(1.0)).sqrt() / y;
            Estimate::around(mean, mean, student(n - 1.0) * error)
        })
    }

    /// The estimate, with 0 for nothing.
    pub fn or_zero(self) -> Estimate {
        self.estimate().unwrap_or(Estimate { mean: 0.0, low: 0.0, high: 0.0 })
    }
}

/// Student's 95% quantile, which widens the interval of a short run. It is a series in
/// 1 / `freedom`, within 1% from 3 degrees of freedom up.
fn student(freedom: f64) -> f64 {
    let step = 1.0 / freedom.max(1.0);
    Z + step * (2.372 + step * (2.823 + step * (2.556 + step * 1.59)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::chance::Rng;

    #[test]
    fn a_mean_gets_the_textbook_interval() {
        let mut ratio = Ratio::default();
        [2, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|x| ratio.add(x, 1));
        let Estimate { mean, low, high } = ratio.or_zero();
        assert_eq!(mean, 5.0);
        assert!((low - 3.2125).abs() < 0.002 && (high - 6.7875).abs() < 0.002, "{low} {high}");
    }

    #[test]
    fn an_event_never_seen_may_still_happen() {
        let Estimate { mean, low, high } = Estimate::share(0, 100);
        assert_eq!((mean, low), (0.0, 0.0));
        assert!((high - 0.037).abs() < 0.0005, "{high}");
    }

    #[test]
    fn intervals_cover_the_truth_about_95_times_in_100() {
        let mut rng = Rng::new(1);
        let mut covers = || {
            let mut ratio = Ratio::default();
            for _ in 0..50 {
                let trials = 1 + rng.below(9);
                let hits = (0..trials).filter(|_| rng.chance(0.3)).count();
                ratio.add(hits as i64, trials as i64);
            }
            (ratio.or_zero().low..=ratio.or_zero().high).contains(&0.3)
        };
        let covered = (0..1000).filter(|_| covers()).count();
        assert!((930..=970).contains(&covered), "{covered}");
    }
}
