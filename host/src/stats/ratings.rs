//! Bradley-Terry ratings on the Elo scale, with a Gaussian prior that keeps an unbeaten entry's finite.

use std::f64::consts::LN_10;

use super::{Estimate, expected_score};

const PRIOR_VARIANCE: f64 = 400.0 * 400.0;
/// The change in log-odds for one point of rating.
const SLOPE: f64 = LN_10 / 400.0;
/// Newton's method can overshoot far from the optimum, so no rating moves more than this at once.
const LONGEST_STEP: f64 = 200.0;
const MOST_STEPS: usize = 200;

type Matrix = Vec<Vec<f64>>;

/// Each player's most probable rating, given that `points[a][b]` is what `a` scored against `b`.
///
/// The ratings average 0. An interval is that of the distance from this average, from the
/// curvature at the optimum.
pub fn bradley_terry(points: &[Vec<f64>]) -> Vec<Estimate> {
    let mut ratings = vec![0.0; points.len()];
    let mut covariance = Matrix::new();
    for _ in 0..MOST_STEPS {
        let (gradient, curvature) = derivatives(points, &ratings);
        covariance = inverse(curvature);
        let step: Vec<f64> = covariance
            .iter()
            .map(|row| row.iter().zip(&gradient).map(|(a, b)| a * b).sum())
            .collect();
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
    ratings
        .iter()
        .enumerate()
        .map(|(player, &rating)| Estimate::around(rating, covariance[player][player] - of_average))
        .collect()
}

/// The log-posterior's gradient, and its Hessian negated.
fn derivatives(points: &[Vec<f64>], ratings: &[f64]) -> (Vec<f64>, Matrix) {
    let players = ratings.len();
    let mut gradient: Vec<f64> = ratings.iter().map(|rating| -rating / PRIOR_VARIANCE).collect();
    let mut curvature = vec![vec![0.0; players]; players];
    for a in 0..players {
        curvature[a][a] = 1.0 / PRIOR_VARIANCE;
        for b in (0..players).filter(|&b| b != a) {
            let games = points[a][b] + points[b][a];
            let expected = expected_score(ratings[a] - ratings[b]);
            let weight = SLOPE * SLOPE * games * expected * (1.0 - expected);
            gradient[a] += SLOPE * (points[a][b] - games * expected);
            curvature[a][a] += weight;
            curvature[a][b] = -weight;
        }
    }
    (gradient, curvature)
}

/// Gauss-Jordan elimination in place. The matrix is diagonally dominant, so it needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let scale = std::mem::replace(&mut pivot_row[pivot], 1.0);
        for value in &mut pivot_row {
            *value /= scale;
        }
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, above)| *value -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}
