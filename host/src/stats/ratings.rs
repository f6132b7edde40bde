//! Bradley-Terry ratings on the Elo scale, with a Gaussian prior that keeps an unbeaten entry's finite.

use std::f64::consts::LN_10;

use super::Estimate;
use super::matrix::{self, Matrix};

const PRIOR_VARIANCE: f64 = 400.0 * 400.0;
/// The change in log-odds for one point of rating.
const SLOPE: f64 = LN_10 / 400.0;
/// Newton's method can overshoot far from the optimum, so no rating moves more than this at once.
const LONGEST_STEP: f64 = 200.0;
const MOST_STEPS: usize = 200;
/// A step need not be exact, since the next one mends it.
const STEP_TOLERANCE: f64 = 1e-4;

/// Each player's most probable rating, given that `points[a][b]` is what `a` scored against `b`.
///
/// The ratings average 0. An interval is that of the distance from this average, from the
/// curvature at the optimum.
pub fn bradley_terry(points: &[Vec<f64>]) -> Vec<Estimate> {
    let mut ratings = vec![0.0; points.len()];
    let mut curvature = vec![vec![0.0; points.len()]; points.len()];
    let games: Matrix = (0..points.len())
        .map(|a| (0..points.len()).map(|b| points[a][b] + points[b][a]).collect())
        .collect();
    for _ in 0..MOST_STEPS {
        let gradient = derivatives(points, &games, &ratings, &mut curvature);
        let step = matrix::solve(&curvature, gradient, STEP_TOLERANCE);
        let longest = step.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (rating, step) in ratings.iter_mut().zip(step) {
            *rating += step * LONGEST_STEP / longest.max(LONGEST_STEP);
        }
        if longest < 1e-7 {
            break;
        }
    }
    // Games say nothing about the average itself, so its variance is the prior's.
    let of_average = PRIOR_VARIANCE / ratings.len() as f64;
    let variances = matrix::diagonal_of_inverse(curvature);
    let estimate = |(rating, variance)| Estimate::around(rating, variance - of_average);
    ratings.into_iter().zip(variances).map(estimate).collect()
}

/// Gives the log-posterior's gradient, and fills `curvature` with its Hessian negated.
fn derivatives(
    points: &[Vec<f64>],
    games: &Matrix,
    ratings: &[f64],
    curvature: &mut Matrix,
) -> Vec<f64> {
    let strengths: Vec<f64> = ratings.iter().map(|rating| (SLOPE * rating).exp()).collect();
    let mut gradient: Vec<f64> = ratings.iter().map(|rating| -rating / PRIOR_VARIANCE).collect();
    for (a, row) in curvature.iter_mut().enumerate() {
        row[a] = 1.0 / PRIOR_VARIANCE;
        for b in (0..ratings.len()).filter(|&b| b != a) {
            let expected = strengths[a] / (strengths[a] + strengths[b]);
            let weight = SLOPE * SLOPE * games[a][b] * expected * (1.0 - expected);
            gradient[a] += SLOPE * (points[a][b] - games[a][b] * expected);
            row[a] += weight;
            row[b] = -weight;
        }
    }
    gradient
}
