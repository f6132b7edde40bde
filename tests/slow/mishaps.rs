//! Two courses follow one class through a term, and all that can go wrong does so in one of them.
//!
//! `MISHAP_SEED` chooses another term.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use jiff::Timestamp;
use joust_tests::repositories::{LONG_AGO, commit, entry, shaky_entry};
use joust_tests::{QUICK_COURSE, Ran, Scratch, files_in};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

const NIGHTS: usize = 14;
const DEADLINE_NIGHT: usize = 9;
/// The last one never makes a repository.
const IDS: [&str; 5] = ["s01", "s02", "s03", "s04", "s05"];

/// The server, which refuses the troubled course any repository that is listed in `down`.
const SSH: &str = r#"for id in $DOWN; do case $2 in *$id*) echo 'Connection reset' >&2; exit 255;; esac; done
    exec sh -c "git ${2#git-}""#;

struct Term {
    scratch: Scratch,
    random: ChaCha8Rng,
    deadline: Option<Timestamp>,
}

impl Term {
    /// A student pushes code that earns 6, or crashes on one size and earns 4, or does not compile.
    fn push(&mut self, id: &str) {
        let action = self.random.random_range(0..8);
        let text = match self.random.random_range(0..4) {
            0 => entry(action) + "broken",
            1 => shaky_entry(action),
            _ => entry(action),
        };
        let text = format!("{text}\n// {}", self.random.next_u64());
        let date = if self.deadline.is_some() { "2099-01-01T12:00:00Z" } else { LONG_AGO };
        commit(&self.scratch, &format!("repos/{id}"), ("entry.c", &text), date);
    }

    fn night(&self, course: &str, down: &str, spare_kib: Option<u32>) -> Ran {
        let deadline = self.deadline.map(|at| format!("deadline = {at}")).unwrap_or_default();
        let class = format!(
            "[class]\nroster = 'roster.csv'\nurl = 'server.invalid:repos/{{id}}'\n{deadline}"
        );
        let book =
            format!("[[gradebook]]\nfile = 'book.csv'\ncolumn = 'Test'\nout = '{course}.csv'");
        self.scratch.write(
            format!("{course}.toml"),
            format!("game = 'mineopoly'\n{QUICK_COURSE}{class}\n{book}"),
        );
        let script = format!(
            "export GIT_SSH_COMMAND='sh ssh.sh' GIT_SSH_VARIANT=simple DOWN='{down}' JOUST_CACHE=$PWD/{course}/cache
             joust course {course}.toml"
        );
        match spare_kib {
            Some(spare_kib) => self.scratch.shell_on_small_disk(course, spare_kib, &script),
            None => self.scratch.shell(&script),
        }
    }

    /// Deletes, cuts or garbles some of the files that Joust can make again.
    fn damage(&mut self) {
        let files = files_in(&self.scratch.path("troubled")).into_keys().filter(|name| {
            let kept =
                ["cache/", "class/.joust-collect/", "class/s", "grades/played/", "last-night"];
            kept.iter().any(|start| name.starts_with(start))
        });
        for name in files.collect::<Vec<_>>() {
            let path = self.scratch.path("troubled").join(name);
            let (mut bytes, harm) = (fs::read(&path).unwrap(), self.random.random_range(0..12));
            let middle = bytes.len() / 2;
            match harm {
                0 => bytes.clear(),
                1 => bytes.truncate(middle),
                2 => bytes.iter_mut().skip(middle).take(8).for_each(|byte| *byte = !*byte),
                _ => continue,
            }
            fs::remove_file(&path).unwrap();
            if harm > 0 {
                fs::write(path, bytes).unwrap();
            }
        }
    }

    /// The cells of a course's upload, by id.
    fn cells(&self, course: &str) -> BTreeMap<String, String> {
        let text =
            fs::read_to_string(self.scratch.path(format!("{course}.csv"))).unwrap_or_default();
        let rows = text.lines().skip(1).map(|line| line.split_once(',').unwrap());
        rows.map(|(id, cell)| (id.into(), cell.into())).collect()
    }
}

#[test]
fn no_mishap_puts_a_wrong_mark_into_the_gradebook() {
    let seed = std::env::var("MISHAP_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut term = Term {
        scratch: Scratch::default(),
        random: ChaCha8Rng::seed_from_u64(seed),
        deadline: None,
    };
    term.scratch.write("ssh.sh", SSH);
    term.scratch.write("roster.csv", format!("id\n{}\n", IDS.join("\n")));
    term.scratch.write("book.csv", format!("ID,Test\n{},\n", IDS.join(",\n")));
    fs::create_dir(term.scratch.path("troubled")).unwrap();
    let (mut statuses, mut marks) = (BTreeSet::new(), BTreeSet::new());
    for night in 0..NIGHTS {
        for id in &IDS[..4] {
            if night == 0 || term.random.random_bool(0.4) {
                term.push(id);
            }
        }
        if night == DEADLINE_NIGHT {
            term.deadline = Some(Timestamp::now());
        }
        term.night("calm", "", None).exits(0);
        let right = term.cells("calm");
        marks.extend(right.values().cloned());

        let down = [0, 1, 2, IDS.len(), 1][night % 5];
        let down: Vec<_> = IDS.sample(&mut term.random, down).copied().collect();
        let spare_kib = term.random.random_bool(0.4).then(|| term.random.random_range(4..400));
        if term.random.random_bool(0.5) {
            term.damage();
        }
        fs::remove_file(term.scratch.path("troubled.csv")).ok();
        let ran = term.night("troubled", &down.join(" "), spare_kib);
        let cells = term.cells("troubled");
        let is_whole = cells.len() == IDS.len();
        assert!(
            matches!((ran.status, is_whole), (Some(0), true) | (Some(2), _) | (Some(3), false)),
            "night {night}: {ran:#?}"
        );
        assert!(
            cells.iter().all(|(id, cell)| right[id] == *cell),
            "night {night}: {cells:?} for {right:?}\n{ran:#?}"
        );
        statuses.extend(ran.status);
    }
    assert_eq!(
        (statuses.len(), marks.len()),
        (3, 3),
        "{statuses:?} and {marks:?}: the term was too quiet"
    );

    term.night("troubled", "", None).exits(0);
    assert_eq!(term.cells("troubled"), term.cells("calm"));
    assert_eq!(
        term.scratch.read("troubled/grades.csv"),
        term.scratch.read("calm/grades.csv").replace("calm", "troubled")
    );
}
