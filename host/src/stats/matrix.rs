//! The two things that ratings need of a symmetric, positive definite matrix.

/// Rows of equal length.
pub type Matrix = Vec<Vec<f64>>;

/// So many rows are worked on together, which reads the matrix from memory that much less often.
const BLOCK: usize = 32;

/// The vector that `matrix` turns into `target`, by conjugate gradients scaled by the diagonal.
/// That takes a few products, where elimination would take the cube of the size. It stops when
/// only the fraction `tolerance` of `target` is left unexplained.
pub fn solve(matrix: &Matrix, target: Vec<f64>, tolerance: f64) -> Vec<f64> {
    let scale = |vector: &[f64]| -> Vec<f64> {
        vector.iter().enumerate().map(|(index, value)| value / matrix[index][index]).collect()
    };
    let (mut solution, mut residual) = (vec![0.0; matrix.len()], target);
    let mut direction = scale(&residual);
    let mut error = dot(&residual, &direction);
    let small_enough = error * tolerance * tolerance;
    for _ in 0..2 * matrix.len() {
        if error <= small_enough {
            break;
        }
        let image: Vec<f64> = matrix.iter().map(|row| dot(row, &direction)).collect();
        let length = error / dot(&direction, &image);
        for index in 0..matrix.len() {
            solution[index] += length * direction[index];
            residual[index] -= length * image[index];
        }
        let scaled = scale(&residual);
        let earlier = std::mem::replace(&mut error, dot(&residual, &scaled));
        for (direction, scaled) in direction.iter_mut().zip(scaled) {
            *direction = scaled + *direction * error / earlier;
        }
    }
    solution
}

/// The diagonal of the inverse: the squared lengths of the columns of the Cholesky factor's inverse.
pub fn diagonal_of_inverse(matrix: Matrix) -> Vec<f64> {
    let factor = cholesky(matrix);
    let size = factor.len();
    let mut diagonal = Vec::with_capacity(size);
    for first in (0..size).step_by(BLOCK) {
        // These columns are zero above `first`, so only the rest is kept.
        let mut columns = vec![vec![0.0; size - first]; BLOCK.min(size - first)];
        for (index, column) in columns.iter_mut().enumerate() {
            column[index] = 1.0;
        }
        for (index, row) in factor.iter().enumerate().skip(first) {
            for column in &mut columns {
                substitute(&row[first..=index], column);
            }
        }
        diagonal.extend(columns.iter().map(|column| dot(column, column)));
    }
    diagonal
}

/// The lower triangle that gives `matrix` when it is multiplied by its transpose.
fn cholesky(mut matrix: Matrix) -> Matrix {
    for first in (0..matrix.len()).step_by(BLOCK) {
        let end = matrix.len().min(first + BLOCK);
        for index in 0..end {
            let (above, below) = matrix[..end].split_at_mut(first.max(index + 1));
            let row = &mut above[index];
            if index >= first {
                row[index] = (row[index] - dot(&row[..index], &row[..index])).sqrt();
            }
            for lower in below {
                substitute(&row[..=index], lower);
            }
        }
    }
    matrix
}

/// One step of forward substitution: finds the element of `vector` at which `row` ends.
fn substitute(row: &[f64], vector: &mut [f64]) {
    let last = row.len() - 1;
    vector[last] = (vector[last] - dot(&row[..last], &vector[..last])) / row[last];
}

/// Eight sums side by side, which the compiler may not make of one by itself.
fn dot(first: &[f64], second: &[f64]) -> f64 {
    let ((first, first_rest), (second, second_rest)) =
        (first.as_chunks::<8>(), second.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in first.iter().zip(second) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    first_rest.iter().zip(second_rest).map(|(a, b)| a * b).chain(sums).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_methods_agree_on_the_inverse_across_blocks() {
        let size = 2 * BLOCK + 5;
        let cell =
            |a: usize, b: usize| if a == b { 300.0 + a as f64 } else { -((a * b % 5) as f64) };
        let matrix: Matrix = (0..size).map(|a| (0..size).map(|b| cell(a, b)).collect()).collect();
        for (index, value) in diagonal_of_inverse(matrix.clone()).into_iter().enumerate() {
            let unit = (0..size).map(|other| f64::from(other == index)).collect();
            let column = solve(&matrix, unit, 1e-8);
            assert!((dot(&matrix[index], &column) - 1.0).abs() < 1e-7);
            assert!((column[index] / value - 1.0).abs() < 1e-7);
        }
    }
}
