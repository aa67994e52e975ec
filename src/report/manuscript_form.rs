//! What a magazine asks for beside the solution: who sends the work and to which section, its diagram, and its aim.

use serde::Serialize;

use super::piece_list;
use super::words::{Words, say};
use crate::{Work, harmless};

/// The headers of a record that fill in each place. The first is the label in a Japanese manuscript.
const SENDER: [&str; 2] = ["住所氏名", "投稿者"];
const SECTION: [&str; 4] = ["投稿先", "投稿希望先", "希望先", "掲載希望"];
const AIM: [&str; 2] = ["狙い", "ねらい"];

/// Whether a header fills in a place.
pub(super) fn is_place(header: &str) -> bool {
    SENDER.iter().chain(&SECTION).chain(&AIM).any(|&name| name == header)
}

/// The lines that stand round the paragraphs of a manuscript. A place that is not filled in keeps its label,
/// so that the composer sees what is still to write.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct ManuscriptForm {
    /// The sender, the section, the title, the composer and the piece list.
    heading: Vec<String>,
    /// The last line.
    aim: String,
}

impl ManuscriptForm {
    pub(crate) fn new(words: Words, work: &Work) -> Self {
        let record = &work.record;
        let posting = &work.posting;
        let line = |id: &str, text: &str| {
            // A line break would let the rest be read back as a diagram or as moves.
            let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
            let text = lines.join(if text.is_ascii() { " " } else { "\u{3000}" }).replace("。\u{3000}", "。");
            say!(words, id, text = harmless(&text)).trim_end().to_owned()
        };
        let sender = posting.sender.as_deref().or(record.header(&SENDER));
        let section = posting.section.as_deref().or(record.header(&SECTION));
        let comment = comment(work);
        let aim = posting.aim.as_deref().or(record.header(&AIM)).unwrap_or(&comment);

        let mut heading = vec![
            line("ms-sender", sender.unwrap_or_default()),
            line("ms-section", section.unwrap_or_default()),
        ];
        heading.extend(record.title().map(|title| line("ms-title", title)));
        heading.extend(record.composer().map(|composer| line("ms-composer", composer)));
        heading.extend(piece_list::lines(words, &work.problem));
        Self { heading, aim: line("ms-aim", aim) }
    }

    /// The whole manuscript, in a form that reads back as the work. A mail program wraps the paragraphs.
    pub(crate) fn text(&self, paragraphs: &[String]) -> String {
        self.heading.iter().chain(paragraphs).chain([&self.aim]).map(|line| format!("{line}\n")).collect()
    }
}

/// The author's comment on the diagram, without a label of its own.
fn comment(work: &Work) -> String {
    let tree = &work.record.tree;
    let text = tree.main_line().nth(work.ply).map(|node| tree[node].comments.join("\n")).unwrap_or_default();
    let unlabelled = AIM.iter().chain(&["Aim"]).find_map(|label| text.trim_start().strip_prefix(label));
    unlabelled.and_then(|rest| rest.strip_prefix([':', '：'])).unwrap_or(&text).to_owned()
}
