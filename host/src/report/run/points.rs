//! The points that each ranked entry took from each opponent.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::model::Tally;

/// The standings' cross-table. Only JSON fills in the pairs that never met, which in a gauntlet are
/// nearly all.
#[derive(Debug)]
pub(super) struct Points {
    /// How many of the rows have a rank. The staff's follow them.
    pub ranked: usize,
    pub cross_table: Vec<BTreeMap<usize, Tally>>,
}

/// The ranked entries against some of the rows.
struct Columns<'a>(&'a Points, Range<usize>);

impl Points {
    /// The staff's rows.
    pub fn staff(&self) -> Range<usize> {
        self.ranked..self.cross_table.len()
    }

    /// The points of the entry in one row against the one in another, unless they have not met.
    pub fn against(&self, own: usize, other: usize) -> Option<f64> {
        self.cross_table[own].get(&other).map(|tally| tally.points())
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Points", 2)?;
        fields.serialize_field("cross_table", &Columns(self, 0..self.ranked))?;
        fields.serialize_field("against_staff", &Columns(self, self.staff()))?;
        fields.end()
    }
}

impl Serialize for Columns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(points, columns) = self;
        let row = |own| columns.clone().map(|other| points.against(own, other)).collect::<Vec<_>>();
        serializer.collect_seq((0..points.ranked).map(row))
    }
}
