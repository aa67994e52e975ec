//! An unchecked record as JSON. The page stores this form and links carry it, so later releases must read it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::UncheckedRecord;
use super::replay::Kinds;
use crate::format::sfen;
use crate::format::tree::{Step, Tree};
use crate::shogi::{Color, Move};

/// A work or a game, with all that its author says about it. It need not be valid.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct StoredRecord {
    /// The pieces, the turn and the hands, as an SFEN.
    diagram: String,
    /// The side that holds all the remaining pieces in place of its hand in `diagram`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rest: Option<StoredSide>,
    headers: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stated: Option<usize>,
    /// In a game, how many moves lead to the chosen position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    /// The start, and then each move before those that follow it, and before its later alternatives.
    nodes: Vec<StoredNode>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    summary: Option<String>,
    /// The other ways to read a solution that was typed loosely.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    readings: Vec<Vec<Move>>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum StoredSide {
    Black,
    White,
}

/// A move or an ending, and what is said about it.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct StoredNode {
    /// The index of the node before it. The start has 0.
    parent: usize,
    /// As a KIF writes it. The start has none.
    text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<String>,
    /// Kanju's own comments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
    /// Whether it begins a line that Kanju added.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    added: bool,
}

impl Serialize for UncheckedRecord {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let tree = self.spelled_tree();
        let mut parents = vec![0; tree.node_count()];
        let stored = |(index, node): (usize, usize)| {
            let own = tree[node].clone();
            own.children.iter().for_each(|&child| parents[child] = index);
            StoredNode {
                parent: parents[node],
                text: if let Step::Text(text) = own.step { text } else { String::new() },
                clock: own.clock,
                comments: own.comments,
                bookmarks: own.bookmarks,
                remarks: own.remarks,
                added: own.is_added,
            }
        };
        let side = |color| if color == Color::Black { StoredSide::Black } else { StoredSide::White };
        StoredRecord {
            diagram: self.setup.to_string(),
            rest: self.holds_rest.map(side),
            headers: self.headers.clone(),
            stated: self.stated,
            ply: self.game_ply,
            nodes: tree.preorder().into_iter().enumerate().map(stored).collect(),
            summary: tree.summary.clone(),
            readings: self.other_readings.clone(),
        }
        .serialize(output)
    }
}

/// The nodes of the tree get the numbers that they have in the JSON.
impl<'de> Deserialize<'de> for UncheckedRecord {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        let stored = StoredRecord::deserialize(input)?;
        let mut tree = Tree::default();
        tree.summary = stored.summary;
        for (index, node) in stored.nodes.into_iter().enumerate() {
            if index > 0 {
                if node.parent >= index {
                    return Err(D::Error::custom("a move comes before the one that it follows"));
                }
                tree.push(node.parent, Step::Text(node.text));
            }
            let own = tree.node_mut(index);
            own.clock = node.clock;
            own.comments = node.comments;
            own.bookmarks = node.bookmarks;
            own.remarks = node.remarks;
            own.is_added = node.added;
        }
        let mut record = Self {
            headers: stored.headers,
            setup: sfen::read_setup(stored.diagram.split_whitespace()).map_err(D::Error::custom)?,
            holds_rest: stored.rest.map(|side| match side {
                StoredSide::Black => Color::Black,
                StoredSide::White => Color::White,
            }),
            tree,
            stated: stored.stated,
            game_ply: stored.ply,
            other_readings: stored.readings,
        };
        record.replay(Kinds::AsWritten);
        Ok(record)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for UncheckedRecord {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "UncheckedRecord".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        StoredRecord::json_schema(generator)
    }
}
