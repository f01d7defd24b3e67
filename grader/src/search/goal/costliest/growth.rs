//! How a cost grows with the size, from a few measurements.

/// Slopes that stray further than this share from their mean are not one law.
const SCATTER: f64 = 0.17;
/// A logarithm and the processor's caches both add a little to a slope.
const ABOVE: f64 = 0.35;
const BELOW: f64 = 0.25;

/// A size, and what it costs beyond starting the program.
pub type Point = (f64, f64);

fn slope(from: Point, to: Point) -> f64 {
    (to.1 / from.1).ln() / (to.0 / from.0).ln()
}

/// The cost at `size`, if it goes on growing as it did from `from` to `to`.
pub fn extrapolated(from: Point, to: Point, size: f64) -> f64 {
    if from.0 >= to.0 || from.1 <= 0.0 || to.1 <= 0.0 {
        return to.1;
    }
    // Noise in two small figures must not promise the sky.
    to.1 * (size / to.0).powf(slope(from, to).clamp(0.0, 8.0))
}

/// The k of "about n^k", if the `points`, in order of size, agree on one.
pub fn exponent(points: &[Point]) -> Option<f64> {
    let [first, _, .., last] = points else { return None };
    let overall = slope(*first, *last);
    // Noise makes the wider steps the surer ones.
    let width = if points.len() > 3 { 3 } else { 2 };
    let mut slopes = points.windows(width).map(|part| slope(part[0], part[width - 1]));
    if !slopes.all(|slope| (slope - overall).abs() <= SCATTER * overall.max(2.0)) {
        return None;
    }
    let whole = (overall + BELOW).floor();
    if whole >= 1.0 && overall - whole <= ABOVE {
        return Some(whole);
    }
    ((overall - 1.5).abs() < 0.15).then_some(1.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exponent_of(cost: impl Fn(f64) -> f64) -> Option<f64> {
        exponent(&[1e4, 2e4, 4e4, 8e4].map(|size| (size, cost(size))))
    }

    #[test]
    fn a_power_is_named_through_logarithms_and_noise() {
        assert_eq!(exponent_of(|n| n * n.ln()), Some(1.0));
        assert_eq!(exponent_of(|n| n * n.sqrt()), Some(1.5));
        assert_eq!(exponent_of(|n| n * n * if n == 4e4 { 1.2 } else { 1.0 }), Some(2.0));
        assert_eq!(exponent_of(|n| n.powi(3)), Some(3.0));
    }

    #[test]
    fn a_jump_a_constant_or_two_points_name_none() {
        assert_eq!(exponent_of(|n| if n > 5e4 { 8.0 * n } else { n }), None);
        assert_eq!(exponent_of(|_| 5.0), None);
        assert_eq!(exponent(&[(1.0, 1.0), (2.0, 4.0)]), None);
    }

    #[test]
    fn a_steep_cost_overtakes_a_larger_flat_one() {
        assert!((extrapolated((1.0, 1.0), (2.0, 4.0), 10.0) - 100.0).abs() < 1e-6);
        assert!((extrapolated((1.0, 4.0), (2.0, 8.0), 10.0) - 40.0).abs() < 1e-6);
    }
}
