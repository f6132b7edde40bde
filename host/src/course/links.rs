//! Each student's private link: `links.json` keeps the secrets, and `links.csv` lists them for staff.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::plan::CoursePlan;
use crate::collect::roster::EMAIL_COLUMNS;
use crate::entry::manifest::{FileName, Manifest, Member};
use crate::games::versioned::{self, Format};
use crate::model::EntryId;
use crate::report::csv::{self, Dialect};
use crate::store::{Aliases, exclusive};
use crate::support::files::{FileError, InFile};
use crate::web::{self, Naming};

const FORMAT: Format = Format { name: "joust-links", newest: 1 };
const COLUMNS: [&str; 5] = ["id", "name", "email", "alias", "link"];
const LOSS: &str = "Restore links.json, or delete it and links.csv, and send everyone a new link";

/// The secret part of each student's link, by their id in lower case. One who leaves keeps theirs.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Secrets {
    links: BTreeMap<String, FileName>,
}

/// Brings the private pages and `links.csv` up to date with the feedback.
pub(super) fn publish(plan: &CoursePlan, class: &Manifest) -> Result<(), FileError> {
    match &plan.site_url {
        Some(url) => update(plan, class, url, None).map(drop),
        None => web::write_private_pages(&plan.places.site, &plan.places.feedback, &[]),
    }
}

/// Gives a student a new link, and takes the page away from their old one.
pub fn replace_link(plan: &CoursePlan, student: &str) -> Result<String, FileError> {
    let file = &plan.places.file;
    let url = plan.site_url.as_ref().ok_or("it has no `private_links = true`").in_file(file)?;
    let class = Manifest::read(plan.game, &plan.places.class)?;
    let id = student.to_lowercase();
    if !students(&class).any(|(member, _)| member.id.to_lowercase() == id) {
        let cause = format!("--new-link: no student has the id {student}; links.csv lists them");
        return Err(FileError::new(file, cause));
    }
    Ok(link(url, &update(plan, &class, url, Some(&id))?.links[&id]))
}

fn update(
    plan: &CoursePlan,
    class: &Manifest,
    url: &str,
    replaced: Option<&str>,
) -> Result<Secrets, FileError> {
    let places = &plan.places;
    let _turn = exclusive::await_turn(&places.out.join(".joust-links"), &places.out)?;
    let stored = read(&places.secrets, &places.links)?;
    let mut secrets = stored.clone();
    secrets.links.retain(|id, _| Some(id.as_str()) != replaced);
    for (member, _) in students(class) {
        let drawn =
            format!("{:032x}", rand::random::<u128>()).try_into().in_file(&places.secrets)?;
        secrets.links.entry(member.id.to_lowercase()).or_insert(drawn);
    }
    if secrets != stored {
        versioned::write(&places.secrets, &FORMAT.stamped(plan.game, &secrets))?;
    }

    let secret_of = |member: &Member| &secrets.links[&member.id.to_lowercase()];
    let pages: Vec<_> =
        students(class).map(|(it, entry)| (secret_of(it).as_str(), entry)).collect();
    web::write_private_pages(&places.site, &places.feedback, &pages)?;

    let is_anonymous = plan.publish.naming != Naming::Names;
    let aliases = is_anonymous.then(|| Aliases::read(&places.results)).transpose()?;
    let rows = students(class).map(|(member, entry)| {
        let alias = aliases.as_ref().and_then(|aliases| aliases.get(entry));
        let who = [Some(&*member.id), member.name.as_deref(), email(member), alias.map(|it| &**it)];
        let who = who.map(|cell| csv::text(cell.unwrap_or_default()));
        who.into_iter().chain([link(url, secret_of(member))]).collect()
    });
    let rows = [COLUMNS.map(String::from).to_vec()].into_iter().chain(rows).collect();
    csv::save(&places.links, rows, Dialect::Plain)?;
    Ok(secrets)
}

fn read(path: &Path, list: &Path) -> Result<Secrets, FileError> {
    let secrets = match FORMAT.read(path) {
        // New secrets would break every link that has been sent.
        Ok(None) if list.exists() => Err(FileError::new(path, "it is gone")),
        read => read.map(Option::unwrap_or_default),
    };
    secrets.map_err(|error| error.with_advice(LOSS))
}

pub(super) fn students(class: &Manifest) -> impl Iterator<Item = (&Member, &EntryId)> {
    class.entries.iter().flat_map(|row| row.members.iter().map(|member| (member, &row.entry)))
}

/// Canvas has no column for addresses, but its login is often one.
pub(super) fn email(member: &Member) -> Option<&str> {
    let named = EMAIL_COLUMNS.iter().find_map(|&column| member.columns.get(column));
    let logins = member.columns.get("sis_login_id").into_iter().chain([&member.id]);
    named.into_iter().chain(logins.filter(|login| login.contains('@'))).next().map(|it| &**it)
}

fn link(url: &str, secret: &FileName) -> String {
    format!("{}/{}", url.trim_end_matches('/'), web::private_place(secret.as_str()))
}
