//! What a compiler printed, as a reason for rejection.

use crate::model::Unfit;
use crate::support::text::{Label, printable};

const MOST_ERRORS: usize = 3;
const MOST_LINES: usize = 60;
const LONGEST_LINE: usize = 300;

/// Whether a compiler gave up on a file, and removed it, at the limit on a file's size. A student
/// can print this too, so it only chooses the words for a failure.
pub fn tells_of_huge_file(printed: &str) -> bool {
    let mut lines = printed.lines().filter(|line| !is_quoted_code(line));
    lines.any(|line| line.contains("File too large") || line.contains("File size limit"))
}

/// The first few errors in `printed`.
pub fn first_errors(printed: &str) -> Unfit {
    let printed = printable(&printed.replace("\r\n", "\n"));
    let lines: Vec<_> = printed.lines().filter(|line| !is_noise(line)).collect();
    let errors: Vec<_> = (0..lines.len()).filter(|&index| is_error(lines[index])).collect();
    let first = errors.first().copied().unwrap_or(0);
    // For an error inside a template, this earlier line is the only one in the student's code.
    let cause = lines[..first].iter().rposition(|line| line.ends_with("required from here"));
    let start = cause.unwrap_or(first);
    let end = errors.get(MOST_ERRORS).copied().unwrap_or(lines.len()).min(start + MOST_LINES);

    let headline = |&index: &usize| {
        let place = lines.get(index + 1).and_then(|next| next.trim_start().strip_prefix("--> "));
        let place = place.map(|place| format!("{place}: ")).unwrap_or_default();
        format!("{place}{}", lines[index].trim())
    };
    let mut summary: Vec<_> =
        cause.iter().chain(errors.iter().take(MOST_ERRORS)).map(headline).collect();
    if summary.is_empty() {
        summary = lines.iter().take(MOST_ERRORS).map(ToString::to_string).collect();
    }
    let mut shown: Vec<_> = lines[start..end]
        .iter()
        .map(|line| line[..line.floor_char_boundary(LONGEST_LINE)].to_owned())
        .collect();
    if errors.len() > MOST_ERRORS {
        shown.push("(More errors follow.)".into());
    }
    Unfit::DoesNotCompile {
        summary: Label::new(&summary.join("; ")),
        errors: shown.join("\n").trim_end().into(),
    }
}

fn is_error(line: &str) -> bool {
    let marks = [
        "error: ",
        "Error: ",
        "undefined reference",
        "multiple definition",
        "memory allocation of",
    ];
    line.starts_with("error[")
        || (!is_quoted_code(line) && marks.iter().any(|mark| line.contains(mark)))
}

fn is_quoted_code(line: &str) -> bool {
    line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|')
}

/// Closing remarks, a linker's whole command line, and the compiler's own backtrace.
fn is_noise(line: &str) -> bool {
    let starts =
        ["error: aborting due to", "For more information about", "Some errors have", "collect2: "];
    starts.iter().any(|start| line.trim_start().starts_with(start))
        || line.contains("\"-Wl,")
        || line.contains(")[0x")
        || line.contains("rustc interrupted by")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_summary_has_each_error_with_its_place() {
        let rustc = "error[E0425]: no `x`\n --> src/lib.rs:2:5\n  |\n2 | \"error: \"\n\n\
                     error: aborting due to 1 previous error\n";
        assert_eq!(
            first_errors(rustc).to_string(),
            "it does not compile: src/lib.rs:2:5: error[E0425]: no `x`"
        );
        let template = "a.cpp:9:1:   required from here\n/usr/include/x.h:1:1: error: no match";
        assert!(first_errors(template).to_string().contains("compile: a.cpp:9:1:"));
        let gcc = format!("a.c:1:1: warning: w\n{}", "a.c:2:1: error: \x1b[2J\n".repeat(9));
        let whole = first_errors(&gcc).in_full();
        assert_eq!(whole.matches("error: ").count(), 3);
        assert!(!whole.contains("warning") && !whole.contains('\x1b'), "{whole}");
    }
}
