//! The groups of works that are the same.

use crate::format::Id;
use crate::harmless;
use crate::request::{Compared, WorkLabel};
use crate::same::{Group, Member};

use super::words::{Words, name, say};

/// A group, with a line for each work. `labels` has those of all the works, in the catalogue's order.
pub fn group(words: Words, group: &Group, labels: &[WorkLabel]) -> String {
    let line = |member: &Member| {
        let WorkLabel { source, id, title, composer, .. } = &labels[member.index];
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

/// The sentence that sums a comparison up.
pub fn compared(words: Words, compared: &Compared) -> String {
    let Compared { groups, labels, unsolved, .. } = compared;
    say!(words, "same-summary", count = labels.len(), groups = groups.len(), unsolved = unsolved)
}
