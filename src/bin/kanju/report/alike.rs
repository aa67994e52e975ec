//! The groups of works that are the same, for people and for programs.

use kanju::format::Id;
use kanju::same::{Group, Member};
use kanju::{Work, harmless};
use serde_json::{Value, json};

use super::words::{Words, name, say};

/// What is kept of a work in order to name it.
pub struct Label {
    source: String,
    id: Option<Id>,
    title: Option<String>,
    composer: Option<String>,
    sfen: String,
}

impl Label {
    pub fn new(source: String, work: &Work) -> Self {
        Self {
            source,
            id: work.record.id.clone(),
            title: work.record.title().map(str::to_owned),
            composer: work.record.composer().map(str::to_owned),
            sfen: work.problem.position().to_string(),
        }
    }
}

pub fn json(group: &Group, labels: &[Label]) -> String {
    let work = |member: &Member| {
        let Label { source, id, title, composer, sfen } = &labels[member.index];
        json!({
            "source": source,
            "id": id,
            "title": title,
            "composer": composer,
            "sfen": sfen,
            "ply": member.ply,
            "differences": Value::from_iter(member.differences.iter().map(name)),
        })
    };
    super::json::line(
        &json!({ "kind": name(group.likeness), "works": Value::from_iter(group.members.iter().map(work)) }),
    )
}

pub fn text(words: Words, group: &Group, labels: &[Label]) -> String {
    let line = |member: &Member| {
        let Label { source, id, title, composer, .. } = &labels[member.index];
        let names = [Some(source.clone()), id.as_ref().map(Id::to_string), title.clone(), composer.clone()];
        let names = names.into_iter().flatten().collect::<Vec<_>>().join(" | ");
        let ply = (member.ply > 0).then(|| say!(words, "same-after", plies = member.ply));
        let differences = member.differences.iter().map(|it| say!(words, format!("same-{}", name(it))));
        match words.list(ply.into_iter().chain(differences)) {
            how if how.is_empty() => format!("  {}\n", harmless(&names)),
            how => format!("  {}\n", say!(words, "same-work", names = harmless(&names), how = how)),
        }
    };
    let title = say!(words, format!("same-{}", name(group.likeness)));
    format!("{title}\n{}\n", group.members.iter().map(line).collect::<String>())
}
