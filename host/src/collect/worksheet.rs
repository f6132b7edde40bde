//! The columns of Moodle's grading worksheet, whose titles are in the course's language.

/// Its column of groups, which is there only if the assignment is handed in by groups.
const GROUP_TITLES: [&str; 6] = ["group", "gruppe", "groupe", "grupo", "gruppo", "groep"];

/// The digits at the end of "Participant 12".
pub fn participant_number(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_word = word.chars().filter(|c| c.is_alphabetic()).count() > 2;
    (is_word && word.len() < cell.len()).then(|| &cell[word.len()..])
}

/// Whether this is a student's row of a worksheet. Where "Participant" is translated, the maximum
/// grade tells it from the row of a user called `student12`.
pub(super) fn is_row(cells: &[String]) -> bool {
    let is_maximum = |cell: &String| {
        let is_digits = |text: &str| text.parse::<u32>().is_ok();
        let parts = cell.split_once(['.', ',']);
        parts
            .is_some_and(|(whole, decimals)| is_digits(whole) && matches!(decimals, "00" | "00000"))
    };
    let Some(first) = cells.first().filter(|first| participant_number(first).is_some()) else {
        return false;
    };
    first.starts_with("Participant ")
        || (!first.starts_with(char::is_lowercase) && cells.iter().any(is_maximum))
}

/// The column of full names, given one student's row. It comes second, unless marking is anonymous,
/// which hides the addresses too.
pub fn name_column(titles: &[String], row: &[String]) -> Option<usize> {
    let is_titled = titles.get(1)?.contains("nam") || titles[1].contains("nom");
    (is_titled || email_column(row).is_some_and(|email| email > 1)).then_some(1)
}

pub(super) fn email_column(row: &[String]) -> Option<usize> {
    row.iter().position(|cell| cell.contains('@') && !cell.contains(' '))
}

/// The column of groups.
pub fn group_column(titles: &[String]) -> Option<usize> {
    titles.iter().position(|title| GROUP_TITLES.contains(&title.as_str()))
}
