//! What was done to a gradebook, in words.

use std::fmt::{self, Display};

use crate::gradebook::{Cell, Filling, Held, Place, Student};
use crate::support::text::counted;

impl Display for Filling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { column, value, filled, .. } = self;
        for Held { student, reason } in &self.held {
            let colon = if reason.is_empty() { "" } else { ": " };
            writeln!(f, "{student} is held, and left out of {column}{colon}{reason}")?;
        }
        for student in &self.unmatched_students {
            writeln!(
                f,
                "No row for {student}; give the roster their id in the gradebook, or take them off it"
            )?;
        }
        let (ungraded, others): (Vec<_>, Vec<_>) =
            self.unmatched_rows.iter().partition(|row| row.is_ungraded);
        for row in ungraded {
            writeln!(f, "No result for {}, who is on the roster and has no mark", row.place)?;
        }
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
        for Cell { student, value, was, .. } in &self.kept {
            let mark = was.as_ref().map_or_else(|| value.to_string(), ToString::to_string);
            writeln!(
                f,
                "{student} keeps {mark}, which Joust did not write; --replace makes it {value}, as does \
                 `replace = true` in a course file"
            )?;
        }
        for Cell { student, was, .. } in &self.exempt {
            writeln!(f, "{student} is left at {}", was.as_deref().unwrap_or_default())?;
        }
        for place in &self.repeated {
            writeln!(f, "One column of {place} goes back as it was exported")?;
        }
        others.iter().try_for_each(|row| writeln!(f, "No result for {}", row.place))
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
