//! The objects of `same`.

use serde::{Deserialize, Serialize};

use crate::format::Id;
use crate::report::{self, Words};
use crate::request::{Compared, LeftOut, WorkLabel};
use crate::same::{Difference, Group, Likeness, Member};

/// What a comparison of works found.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SameObject {
    /// The works that are alike.
    pub groups: Vec<GroupObject>,
    /// How many works were compared.
    pub compared: usize,
    /// How many of those have no proved solution, and were compared by their diagram alone.
    pub unsolved: usize,
    /// The inputs that could not be compared.
    pub left_out: Vec<LeftOutObject>,
    /// The result as a sentence.
    pub message: String,
}

/// An input that could not be compared.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LeftOutObject {
    /// Where it came from.
    pub source: String,
    /// What its table calls it.
    pub id: Option<Id>,
    /// The cause.
    pub error: String,
}

impl SameObject {
    /// Its message and its errors are in `words`.
    pub fn new(words: Words, compared: &Compared) -> Self {
        let left_out = |LeftOut { source, id, error, .. }: &LeftOut| LeftOutObject {
            source: source.clone(),
            id: id.clone(),
            error: words.error(error),
        };
        Self {
            groups: compared.groups.iter().map(|group| GroupObject::new(group, &compared.labels)).collect(),
            compared: compared.labels.len(),
            unsolved: compared.unsolved,
            left_out: compared.left_out.iter().map(left_out).collect(),
            message: report::compared(words, compared),
        }
    }
}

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
