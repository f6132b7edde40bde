//! The files and folders of a course, which are checked before a night does any work.

use std::path::{Path, PathBuf};

use super::file::{CourseFile, Gradebook, Results};
use crate::gradebook;
use crate::support::files::{self, FileError};

/// Where a night writes.
#[derive(Debug)]
pub(super) struct Places {
    /// The course file.
    pub file: PathBuf,
    /// The folder that holds all that is stored.
    pub out: PathBuf,
    pub class: PathBuf,
    pub grades: PathBuf,
    pub results: PathBuf,
    pub ledger: PathBuf,
    /// The list of private links, and the file that keeps their secrets.
    pub links: PathBuf,
    pub secrets: PathBuf,
    pub site: PathBuf,
    pub feedback: PathBuf,
    /// The list of whose feedback is in which folder.
    pub folders: PathBuf,
}

impl Places {
    /// Fails if a night would publish what is private, destroy what it reads or collect what it writes.
    pub fn of(file: &CourseFile) -> Result<Self, String> {
        let out = PathBuf::from(&file.out);
        let chosen = |place: &Option<String>, usual| {
            place.as_ref().map_or_else(|| out.join(usual), Into::into)
        };
        let places = Self {
            file: file.path.clone(),
            class: out.join("class"),
            grades: out.join("grades"),
            results: out.join("results"),
            ledger: out.join("last-night.json"),
            links: out.join("links.csv"),
            secrets: out.join("links.json"),
            site: chosen(&file.publish.site, "site"),
            feedback: chosen(&file.publish.feedback, "feedback"),
            folders: out.join("feedback-folders.csv"),
            out,
        };
        places.check(file)?;
        file.gradebooks.iter().try_for_each(|book| check_out_of(file, book))?;
        Ok(places)
    }

    /// The spreadsheet of either kind of results.
    pub fn csv(&self, results: Results) -> PathBuf {
        self.out.join(match results {
            Results::Grades => "grades.csv",
            Results::Standings => "standings.csv",
        })
    }

    /// Fails if a gradebook cannot be read, lacks its column, or cannot be written.
    pub fn check_gradebooks(&self, books: &[Gradebook]) -> Result<(), FileError> {
        for book in books {
            let is_made =
                |other: &Gradebook| files::are_one_file(other.out.as_ref(), book.file.as_ref());
            let file = Path::new(&book.file);
            // A pipe can be read only once.
            let is_pipe = file.exists() && !file.is_file() && !file.is_dir();
            if !is_pipe && !books.iter().any(is_made) {
                gradebook::check(file, &book.column, book.key.as_deref())?;
            }
            // The folders in `out` may not be there yet.
            if !files::is_inside(book.out.as_ref(), &self.out) {
                files::check_writable(book.out.as_ref())?;
            }
        }
        Ok(())
    }

    fn check(&self, file: &CourseFile) -> Result<(), String> {
        let books = || file.gradebooks.iter().flat_map(|book| [&book.file, &book.out]);
        let (roster, sources) = (&file.class.roster, &file.class.sources.0);
        let private = roster.iter().chain(books()).map(Path::new);
        for private in [&*self.out, &self.feedback].into_iter().chain(private).chain([&*self.file])
        {
            if files::is_inside(private, &self.site) {
                return Err(format!(
                    "{} is private, and would be published with the site",
                    private.display()
                ));
            }
        }
        if file.game.is_dir()
            && files::is_inside(&self.out, &file.game)
            && file.game != Path::new(".")
        {
            let out = self.out.display();
            return Err(format!("out: {out} is in the game's own folder; give the course another"));
        }
        let tables = [Results::Grades, Results::Standings].map(|results| self.csv(results));
        let links = [&self.links, &self.secrets].into_iter().filter(|_| file.publish.private_links);
        let stored = || {
            [&self.class, &self.grades, &self.results, &self.ledger, &self.folders]
                .into_iter()
                .chain(&tables)
                .chain(links.clone())
        };
        for own in books()
            .chain(roster)
            .chain(sources)
            .chain(&file.limits.crates)
            .chain(&file.limits.packages)
        {
            if let Some(place) = stored().find(|place| files::is_inside(own.as_ref(), place)) {
                return Err(format!(
                    "{own} is in the way of {}, which Joust writes; move it",
                    place.display()
                ));
            }
        }
        for source in sources {
            let mut written = stored().chain([&self.site, &self.feedback]);
            if let Some(place) = written.find(|place| files::is_inside(place, source.as_ref())) {
                return Err(format!(
                    "sources: {source} holds {}, which Joust writes; give the submissions a folder of their own",
                    place.display()
                ));
            }
        }
        Ok(())
    }
}

fn check_out_of(file: &CourseFile, book: &Gradebook) -> Result<(), String> {
    let is_out = |path: &Path| files::are_one_file(path, book.out.as_ref());
    if file.gradebooks.iter().filter(|other| is_out(other.out.as_ref())).count() > 1 {
        return Err(format!(
            "two gradebooks are written to {}; to fill two columns, make the first one's out the second one's file",
            book.out
        ));
    }
    let earlier = file.gradebooks.iter().take_while(|other| other.out != book.out);
    let books = earlier.chain([book]).map(|book| &book.file);
    let inputs = books.chain(&file.class.roster).chain(&file.class.sources.0);
    if inputs.map(Path::new).chain([&*file.path]).any(is_out) {
        return Err(format!("a gradebook would be written over {}, which is read", book.out));
    }
    Ok(())
}
