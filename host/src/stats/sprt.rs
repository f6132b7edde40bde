//! The sequential probability ratio test over pairs of games with seats swapped.

use super::{Estimate, expected_score};

/// The log-likelihood ratio at which a hypothesis is accepted, for error rates of 5% each way: ln 19.
pub const BOUND: f64 = 2.944_438_979_166_440_3;

const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs the candidate scored 0, ½, 1, 1½ and 2 points in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Pentanomial(pub [u32; 5]);

impl Pentanomial {
    /// The number of pairs.
    pub fn pairs(self) -> u32 {
        self.0.iter().sum()
    }

    /// How much likelier the results are if the candidate leads by `elo1` than by `elo0`, as a logarithm.
    pub fn log_likelihood_ratio(self, elo0: f64, elo1: f64) -> f64 {
        // A result that has not been seen must stay possible.
        let counts = self.0.map(|count| f64::from(count).max(1e-3));
        best_log_likelihood(counts, expected_score(elo1))
            - best_log_likelihood(counts, expected_score(elo0))
    }

    /// The candidate's lead in Elo. Half a won and half a lost pair are added, so that it is always finite.
    pub fn lead(self) -> Estimate {
        let mut counts = self.0.map(f64::from);
        counts[0] += 0.5;
        counts[4] += 0.5;
        let pairs: f64 = counts.iter().sum();
        let average = |of: &dyn Fn(f64) -> f64| {
            counts.iter().zip(SCORES).map(|(count, score)| count * of(score)).sum::<f64>() / pairs
        };
        let mean = average(&|score| score);
        let variance = average(&|score| (score - mean).powi(2)) / pairs;
        // The interval is taken on the logit scale, where it cannot pass 0% or 100%.
        let logit =
            Estimate::around((mean / (1.0 - mean)).ln(), variance / (mean * (1.0 - mean)).powi(2));
        logit.map(|logit| logit * 400.0 / std::f64::consts::LN_10)
    }
}

/// The log-likelihood, up to a constant, of the likeliest distribution that has this mean score.
fn best_log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| {
        counts.iter().zip(SCORES).map(|(count, score)| count * term(score - mean)).sum::<f64>()
    };
    // That distribution is count / (1 + λ·(score − mean)), for the λ that bisection finds here.
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..60 {
        let lambda = f64::midpoint(low, high);
        if sum(&|gap| gap / (1.0 + lambda * gap)) > 0.0 {
            low = lambda;
        } else {
            high = lambda;
        }
    }
    -sum(&|gap| (f64::midpoint(low, high) * gap).ln_1p())
}
