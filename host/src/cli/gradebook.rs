use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::console::Console;
use super::outputs::Outputs;
use super::status::Status;
use crate::gradebook::{self, FillOptions};
use crate::web;

/// Fill one column of a gradebook from Canvas or Moodle
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust gradebook canvas.csv --from grades.csv --column Mine-opoly --out filled.csv
  joust gradebook worksheet.csv --from standings.csv --column Grade --roster class --out filled.csv")]
pub struct Gradebook {
    /// The gradebook or grading worksheet, as the CSV file that you downloaded
    #[arg(value_name = "FILE")]
    book: PathBuf,
    /// The results, from --csv of `grade` or `report`
    #[arg(long, value_name = "CSV")]
    from: PathBuf,
    /// The gradebook's column to fill
    #[arg(long, value_name = "NAME")]
    column: String,
    /// The file to upload, with only the students and the columns that Joust filled
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The results' column to take [default: the score of a grade, the extra credit of standings]
    #[arg(long, value_name = "NAME")]
    value: Option<String>,
    /// The roster, or the folder from `collect`, with the teams and the students' other ids
    #[arg(long, value_name = "CSV|DIR")]
    roster: Option<PathBuf>,
    /// The roster's column of ids, as for `collect`
    #[arg(long, value_name = "NAME", requires = "roster")]
    id_column: Option<String>,
    /// The gradebook's one column to know students by [default: its ids and email addresses]
    #[arg(long = "match", value_name = "NAME")]
    key: Option<String>,
    /// Also replace the marks that Joust did not write
    #[arg(long)]
    replace: bool,
}

impl Gradebook {
    pub fn execute(&self, console: &mut Console) -> Result<Status> {
        let inputs = [&self.book, &self.from].into_iter().chain(&self.roster);
        Outputs::sparing(inputs.map(PathBuf::as_path)).claim(&self.out)?;
        web::keep_out_of_sites(&self.out, "grades")?;
        let filling = gradebook::fill(FillOptions {
            book: &self.book,
            column: &self.column,
            key: self.key.as_deref(),
            from: &self.from,
            value: self.value.as_deref(),
            roster: self.roster.as_deref(),
            id_column: self.id_column.as_deref(),
            out: &self.out,
            replace: self.replace,
        })?;
        console.show(&filling)?;
        Ok(Status::held_if(filling.needs_staff()))
    }
}
