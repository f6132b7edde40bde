//! What was handed in, and what it says of whose it is.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::item::Item;
use crate::entry::manifest::Service;
use crate::support::text::Label;

/// What one student or team handed in.
#[derive(Clone, Debug)]
pub(super) struct Submission {
    /// Where it is, for people.
    pub place: Label,
    pub owners: Vec<Owner>,
    /// Each file or folder, with its path in the submission. There is none if the service lists a
    /// submission that is not in the download.
    pub items: Vec<(PathBuf, Item)>,
    /// When the service received it.
    pub received: Option<Timestamp>,
    /// Whether the service calls it late.
    pub is_marked_late: bool,
    /// When the service received the owners' other attempts, whose files are not in the download.
    pub other_attempts: Vec<Timestamp>,
}

/// What a submission says of whose it is.
#[derive(Clone, Debug, Default)]
pub(super) struct Owner {
    /// `None` where the id is the name of a folder or a file.
    pub service: Option<Service>,
    pub id: Label,
    pub name: Option<Label>,
    pub email: Option<Label>,
}

impl Submission {
    pub fn new(place: &Path, owners: Vec<Owner>, items: Vec<(PathBuf, Item)>) -> Self {
        Self {
            place: Label::of_path(place),
            owners,
            items,
            received: None,
            is_marked_late: false,
            other_attempts: Vec::new(),
        }
    }

    /// The folder that it is, unless it came through a service.
    pub fn folder(&self) -> Option<&Item> {
        let is_plain =
            self.received.is_none() && self.owners.iter().all(|owner| owner.service.is_none());
        self.items.first().filter(|_| is_plain).map(|(_, item)| item)
    }
}

impl Owner {
    pub fn at(service: Service, id: &str, name: &str) -> Self {
        let name = (!name.is_empty()).then(|| Label::new(name));
        Self { service: Some(service), id: Label::new(id), name, email: None }
    }
}
