//! Making problems from nothing.
//!
//! A few lineages grow side by side. In each generation a lineage draws up drafts from one of its works, the workshop
//! solves those that have no line, and then judges the most promising until one is sound. When a lineage stops
//! getting better, the editor is offered its best work, and a new one takes its place.

mod dice;
mod drafter;
mod editor;
mod lineage;
pub(in crate::tsume) mod run;

pub(super) fn tune(name: &'static str, usual: i32) -> i32 {
    static ALL: std::sync::LazyLock<Vec<(String, i32)>> = std::sync::LazyLock::new(|| {
        let text = std::env::var("TUNE").unwrap_or_default();
        text.split_terminator(',')
            .map(|it| it.split_once('=').map(|(a, b)| (a.to_owned(), b.parse().unwrap())).unwrap())
            .collect()
    });
    ALL.iter().find(|it| it.0 == name).map_or(usual, |it| it.1)
}
