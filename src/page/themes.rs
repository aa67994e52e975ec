//! Themes, for the page's shelf and for the work on its desk.

use serde::Serialize;

use super::board;
use super::languages::{Both, both};
use super::search::bare_work;
use crate::DefenderHand;
use crate::format::UncheckedRecord;
use crate::request::{Context, Job, Outcome, Request, Runner, Seconds, Task};
use crate::themes::{Theme, Themes};

/// A theme that can be chosen.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NamedTheme {
    theme: Theme,
    name: Both<String>,
}

pub fn all() -> Vec<NamedTheme> {
    Theme::ALL.iter().map(|&theme| NamedTheme { theme, name: both(|words| words.theme(theme)) }).collect()
}

/// What the diagram and the solution show with no search. The position of a game is no work.
pub fn shown(work: &UncheckedRecord) -> Both<Vec<String>> {
    let problem = board::problem(work).ok().filter(|_| work.game_ply().is_none());
    let themes = problem.map(|problem| Themes::of_line(&problem, &work.moves())).unwrap_or_default();
    both(|words| words.themes(&themes))
}

/// Whether a work has `theme`, if so many `nodes` prove that or its opposite. What is no problem has none.
pub fn has(runner: &mut Runner, work: UncheckedRecord, theme: Theme, nodes: u64) -> Option<bool> {
    let mut request = Request::new(Task::Find(Default::default()), "");
    request.with = Some([theme].into());
    request.settings.nodes = Some(nodes);
    request.settings.time = Some(Seconds(None));
    request.settings.defender_hand = Some(DefenderHand::Given);
    let job = bare_work(work, false).and_then(|work| Job::of_work(work, &request, &Context::default()));
    match job.map_or_else(Outcome::Invalid, |job| runner.run(&job)) {
        Outcome::Selected(_, selected) => selected.selection.is_match,
        Outcome::Invalid(_) => Some(false),
        _ => None,
    }
}
