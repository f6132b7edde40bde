use joust::stats::ratings::bradley_terry;
use joust::stats::sprt::{BOUND, Pentanomial};
use serde_json::Value;

use crate::{list, reference};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn ratings_match_the_reference() {
    for table in list(&reference("ratings.json")[0]["bradley_terry"]["tables"]) {
        let expected = table["gaussian_prior_sd_400"].as_object().unwrap();
        let index = |name: &Value| expected.keys().position(|known| name == known).unwrap();
        let mut points = vec![vec![0.0; expected.len()]; expected.len()];
        for result in list(&table["results"]) {
            let (a, b, drawn) =
                (index(&result["a"]), index(&result["b"]), number(&result["draws"]) / 2.0);
            (points[a][b], points[b][a]) =
                (number(&result["a_wins"]) + drawn, number(&result["b_wins"]) + drawn);
        }
        for (rating, expected) in bradley_terry(&points).iter().zip(expected.values()) {
            assert!(
                (rating.value - number(expected)).abs() < 0.01,
                "{}: {rating:?}",
                table["name"]
            );
            assert!(rating.low < rating.value && rating.high.is_finite());
        }
    }
}

#[test]
fn an_even_match_has_the_binomial_interval() {
    // The lead's deviation over n even games is 800 / (ln 10 · √n), and each rating is half the lead.
    let rating = bradley_terry(&[vec![0.0, 5000.0], vec![5000.0, 0.0]])[0];
    assert!((rating.high - 1.96 * 4.0 / std::f64::consts::LN_10).abs() < 0.001, "{rating:?}");
}

#[test]
fn a_strict_pecking_order_converges() {
    let points: Vec<Vec<f64>> =
        (0..60).map(|a| (0..60).map(|b| if a < b { 40.0 } else { 0.0 }).collect()).collect();
    let ratings = bradley_terry(&points);
    assert!(ratings.is_sorted_by(|a, b| a.value > b.value));
    assert!((ratings[0].value + ratings[59].value).abs() < 1e-4);
}

#[test]
fn the_sequential_test_matches_the_reference() {
    let sprt = &reference("ratings.json")[0]["sprt"];
    assert!((BOUND - number(&sprt["bounds_alpha_beta_0.05"][1])).abs() < 1e-12);
    for case in list(&sprt["cases"]) {
        let pairs = Pentanomial(serde_json::from_value(case["penta"].clone()).unwrap());
        let ratio = pairs.log_likelihood_ratio(number(&case["elo0"]), number(&case["elo1"]));
        assert!((ratio - number(&case["llr"])).abs() < 1e-6, "{case}: {ratio}");
    }
}
