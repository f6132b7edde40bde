//! What was done to a gradebook, in words.

use std::fmt::{self, Display};

use crate::gradebook::{Cell, Filling, Place, Student};
use crate::support::text::counted;

impl Display for Filling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { column, value, filled, .. } = self;
        let zeros = filled.iter().filter(|cell| cell.value == 0.0);
        let zeros: Vec<&str> = zeros.map(|cell| &*cell.student.student).collect();
        let students = counted(filled.len(), "student");
        writeln!(f, "{column}: filled in the {value} of {students}")?;
        if !zeros.is_empty() {
            writeln!(f, "With 0: {}", zeros.join(", "))?;
        }
        let highest = filled.iter().map(|cell| cell.value).fold(0.0, f64::max);
        if let Some(maximum) = self.maximum.filter(|&maximum| 0.0 < maximum && maximum < highest) {
            writeln!(f, "Check the scale: the column is out of {maximum}, and holds {highest}")?;
        }
        for Cell { student, place, value, was, by_name } in filled {
            if let Some(was) = was {
                writeln!(f, "{student} had {was}, and now has {value}")?;
            }
            if *by_name {
                writeln!(f, "{student} is matched by name alone, to {place}")?;
            }
        }
        for Cell { student, was, .. } in &self.exempt {
            writeln!(f, "{student} is left at {}", was.as_deref().unwrap_or_default())?;
        }
        for place in &self.unmatched_rows {
            writeln!(f, "No result for {place}")?;
        }
        self.unmatched_students.iter().try_for_each(|student| writeln!(f, "No row for {student}"))
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} ({})", self.line, self.row)
    }
}

impl Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { student, entry } = self;
        if **student == **entry { student.fmt(f) } else { write!(f, "{student} of {entry}") }
    }
}
