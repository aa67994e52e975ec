//! Whether a work of a collection is one of those that are wanted, by its length and its themes.

use super::claims::Claims;
use super::line::{Finder, MainLine};
use super::options::{FindOptions, SolveOptions};
use super::prover::Budgeted;
use super::result::{Line, Selection, Solution, Statistics, Themes, Verdict};
use super::solving::solve;
use super::themes::{Spotter, is_whole};
use crate::shogi::Position;

/// By so many plies a tolerated variation (変長) outlasts the line that its composer means.
const HENCHOU: usize = 2;

/// What the record tells with no search.
pub(super) fn by_record(root: &Position, claims: &Claims, options: &FindOptions) -> Selection {
    let recorded = recorded_line(root, claims);
    let themes =
        recorded.as_ref().map_or_else(|| Themes::of_diagram(root), |main| Spotter::new(main).themes());
    let length = recorded.as_ref().map(|main| main.moves.len()).or(claims.length);
    let is_ruled_out =
        length.is_some_and(|it| !options.admits_length(it)) || themes.passes(&options.themes) == Some(false);
    Selection {
        is_match: if is_ruled_out {
            Some(false)
        } else {
            recorded.as_ref().and(themes.passes(&options.themes))
        },
        is_recorded: recorded.is_some(),
        line: Line::plain(recorded.map(|main| main.moves).unwrap_or_default()),
        themes,
        verified: None,
        statistics: Statistics::default(),
    }
}

/// Whether a search could add to `selection` anything that was asked for.
pub(super) fn needs_search(selection: &Selection, options: &FindOptions) -> bool {
    selection.is_match.is_none_or(|is_match| is_match && options.full && !selection.themes.open.is_empty())
}

/// Goes on from what the record has `told`: finds the line if it has none, and proves the themes.
pub(super) fn by_search(
    finder: &mut Finder,
    root: &Position,
    claims: &Claims,
    options: &FindOptions,
    mut told: Selection,
) -> Selection {
    let is_line_known = told.is_recorded || find_line(finder, root, claims, options, &mut told);
    if is_line_known {
        let main = MainLine::new(root, told.line.to_vec());
        let mut spotter = Spotter::new(&main);
        let is_long_enough = options.admits_length(main.moves.len());
        told.is_match =
            if is_long_enough { spotter.decide(finder.oracle, &options.themes) } else { Some(false) };
        if options.full && told.is_match == Some(true) {
            let effort = finder.prover().effort_within_limits();
            spotter.settle(finder.oracle, effort);
        }
        told.themes = spotter.themes();
    }
    Selection { verified: finder.prover().verified(), statistics: finder.prover().statistics(), ..told }
}

/// The recorded solution, if it is whole. It is taken on trust.
fn recorded_line(root: &Position, claims: &Claims) -> Option<MainLine> {
    let moves =
        claims.readings().find(|moves| is_whole(root, moves)).filter(|_| claims.illegal_move.is_none())?;
    let main = MainLine::new(root, moves.to_vec());
    // A record that stops at a check from afar, short of its stated length, goes on with a real block.
    let stops_short =
        claims.length.is_some_and(|stated| moves.len() < stated) && main.positions[moves.len()].has_evasion();
    (!stops_short).then_some(main)
}

/// Solves the work, and tells whether its line is proved. If it is not, `selection` says what follows from that.
fn find_line(
    finder: &mut Finder,
    root: &Position,
    claims: &Claims,
    options: &FindOptions,
    selection: &mut Selection,
) -> bool {
    let solving = SolveOptions {
        claims: claims.clone(),
        max_length: options.max_length.map(|most| most.saturating_add(HENCHOU)),
        ..SolveOptions::from(finder.prover().options())
    };
    let Solution { verdict, line, shorter, .. } = solve::solve(finder, root, &solving);
    if line.is_best() && !line.is_empty() {
        selection.line = shorter.filter(|_| claims.length != Some(line.len())).unwrap_or(line);
        return true;
    }
    selection.is_match = match verdict {
        Verdict::NoMate | Verdict::NotWithin => Some(false),
        // The position is mate as it stands, so it is no work.
        Verdict::Mate if line.is_best() => Some(false),
        Verdict::Mate if options.min_length.or(options.max_length).is_none() => {
            selection.themes.passes(&options.themes)
        }
        Verdict::Mate | Verdict::Unknown => None,
    };
    false
}
