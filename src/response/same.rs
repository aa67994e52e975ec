//! The objects of `same`.

use serde::{Deserialize, Serialize};

use crate::format::Id;
use crate::report::WorkLabel;
use crate::same::{Difference, Group, Likeness, Member};

/// Works that are the same.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GroupObject {
    /// What they have in common.
    pub kind: Likeness,
    /// The works.
    pub works: Vec<MemberObject>,
}

/// One work of a group.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MemberObject {
    /// Where it came from.
    pub source: String,
    /// What its table calls it.
    pub id: Option<Id>,
    /// The title that the file gives.
    pub title: Option<String>,
    /// The composer that the file gives.
    pub composer: Option<String>,
    /// Its diagram.
    pub sfen: String,
    /// How far into its solution it has the ending, and otherwise 0.
    pub ply: usize,
    /// How it differs from the first work.
    pub differences: Vec<Difference>,
}

impl GroupObject {
    /// `labels` has those of all the works, in the order in which they went into the catalogue.
    pub fn new(group: &Group, labels: &[WorkLabel]) -> Self {
        let object = |member: &Member| {
            let WorkLabel { source, id, title, composer, sfen } = labels[member.index].clone();
            MemberObject {
                source,
                id,
                title,
                composer,
                sfen,
                ply: member.ply,
                differences: member.differences.clone(),
            }
        };
        Self { kind: group.likeness, works: group.members.iter().map(object).collect() }
    }
}
