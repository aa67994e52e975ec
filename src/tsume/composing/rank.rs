//! A composer's order of the variants, and their rows.

use super::taste;
use crate::search::MAX_DEPTH;
use crate::shogi::{Color, Kind, Position, Square};
use crate::tsume::line::MainLine;
use crate::tsume::result::{Change, Variant};
use crate::tsume::theme::{Theme, ThemeFilter};

/// Several numbers packed into one, so that comparing it compares them in turn.
struct RankKey(u64);

impl RankKey {
    /// Appends a number of so many `bits`. A larger one counts as the largest that fits.
    fn then(self, value: usize, bits: u32) -> Self {
        Self(self.0 << bits | (value as u64).min((1 << bits) - 1))
    }
}

/// How much a composer dislikes a piece in a diagram: a stronger one more, and a promoted lance, knight or silver most.
fn cost(kind: Kind) -> usize {
    let plain = Kind::IN_HAND.iter().position(|&it| it == kind.unpromoted()).unwrap_or(Kind::IN_HAND.len());
    match kind {
        Kind::Tokin => 4,
        Kind::Horse | Kind::Dragon => plain + 2,
        _ if kind.is_promoted() => plain + 8,
        _ => plain,
    }
}

/// The files and the ranks that the pieces span, added up.
fn extent(position: &Position) -> usize {
    let span = |line: fn(Square) -> u8| {
        let lines = position.occupied().into_iter().map(line);
        usize::from(lines.clone().max().unwrap_or(0) - lines.min().unwrap_or(0))
    };
    span(Square::file) + span(Square::rank)
}

/// Gives `work`, which is made from `given`, its rank. A longer work gets its score too.
pub(super) fn place(work: &mut Variant, given: &Position) {
    if work.new_plies > 0 {
        taste::appraise(work, work.new_plies);
    }
    work.rank = rank(work, given);
}

/// The rank of a work by its score alone.
pub(super) fn by_score(work: &Variant) -> u64 {
    u64::from(i16::MAX.abs_diff(work.merits.score.clamp(i16::MIN.into(), i16::MAX.into()) as i16))
}

/// How many demands of the filter `work` does not meet. Until it is judged, it gets the benefit of the doubt.
pub(super) fn unmet(work: &Variant, filter: &ThemeFilter) -> usize {
    let is_unmet = |&(theme, is_wanted): &(Theme, bool)| match &work.themes {
        Some(themes) => themes.has(theme) != Some(is_wanted),
        None => {
            let has = theme.glance(&MainLine::new(&work.position, work.line.clone()));
            if is_wanted { has.is_no() } else { has.is_yes() }
        }
    };
    filter.demands().filter(is_unmet).count()
}

fn added_pieces(work: &Variant) -> usize {
    work.changes.iter().filter(|change| matches!(change, Change::Add(..))).count()
}

/// Less is better. It fits 53 bits, and so a JSON number.
fn rank(work: &Variant, given: &Position) -> u64 {
    let position = &work.position;
    let pieces = position.occupied().len();
    let placed = || work.changes.iter().filter_map(|change| change.after());
    let added = added_pieces(work);
    let key = match work.new_plies {
        0 => {
            // Taking off several pieces at once is one step.
            let only_removes = work.changes.iter().all(Change::is_removal);
            let steps = if only_removes { 1 } else { work.changes.len() };
            let held = position.hand(Color::Black).total() as usize;
            RankKey(0)
                .then(steps, 2)
                // Only the hands of one diagram differ in length, and the longest come first.
                .then(MAX_DEPTH.saturating_sub(work.line.len()), 12)
                .then(work.findings.len(), 3)
                .then(pieces, 6)
                .then(held, 5)
                .then(added, 2)
        }
        _ => RankKey(by_score(work)).then(added, 3),
    };
    let king = position.defending_king();
    let shifted = work.changes.iter().any(Change::is_shift).then(|| given.defending_king());
    let squares = placed().map(|(_, square)| square).chain(shifted);
    let distance: usize = squares.map(|square| usize::from(king.distance(square))).sum();
    let outside = extent(position).saturating_sub(extent(given));
    let promoted = position
        .occupied()
        .into_iter()
        .filter_map(|square| position.kind_at(square))
        .map(cost)
        .sum::<usize>();
    let is_attackers = placed().any(|((color, _), _)| color == Color::Black);
    key.then(distance + 2 * outside, 6).then(promoted, 9).then(usize::from(is_attackers), 1).0
}

/// Puts the best first. Works of equal rank go by their SFEN, so that the order does not depend on the threads.
pub(super) fn sort(works: &mut [Variant]) {
    works.sort_by_cached_key(|work| (work.rank, work.position.to_string()));
}

/// The piece of the first move. Those that move as a gold does are all one.
fn first_mover(work: &Variant) -> Kind {
    match work.position.moving_kind(work.line[0]) {
        Kind::Tokin | Kind::PromotedLance | Kind::PromotedKnight | Kind::PromotedSilver => Kind::Gold,
        kind => kind,
    }
}

/// Whether `work` shows the idea of the `row` again: it has the same new moves, or it puts another piece on
/// the first one's square, or the same piece next to where the row has it, or it is another shift.
fn belongs(work: &Variant, row: &[Variant]) -> bool {
    let first = &row[0];
    let targets = |work: &Variant| work.line[..work.new_plies].iter().map(|mv| mv.to()).collect::<Vec<_>>();
    if work.findings.is_empty() != first.findings.is_empty() || targets(work) != targets(first) {
        return false;
    }
    if work.new_plies > 0 {
        return work.merits.captures == first.merits.captures
            && (added_pieces(work) == 0) == (added_pieces(first) == 0)
            && first_mover(work) == first_mover(first);
    }
    let (Some((own, earlier)), Some((model, shared))) =
        (work.changes.split_last(), first.changes.split_last())
    else {
        return false;
    };
    if own.is_shift() && model.is_shift() {
        return true;
    }
    let (Some((piece, square)), Some((model_piece, model_square))) = (own.after(), model.after()) else {
        return false;
    };
    let is_beside = |other: &Variant| {
        let placed = other.changes.last().and_then(|change| change.after());
        placed.is_some_and(|(other_piece, at)| other_piece == piece && at.distance(square) == 1)
    };
    earlier == shared
        && own.before() == model.before()
        && (piece.0 == model_piece.0 && square == model_square
            || piece == model_piece && row.iter().any(is_beside))
}

/// Sorts the variants of one work into a row for each idea, the best first.
pub fn rows(mut works: Vec<Variant>) -> Vec<Vec<Variant>> {
    sort(&mut works);
    let mut rows = Vec::new();
    while !works.is_empty() {
        let mut row = vec![works.remove(0)];
        while let Some(at) = works.iter().position(|work| belongs(work, &row)) {
            row.push(works.remove(at));
        }
        sort(&mut row);
        rows.push(row);
    }
    rows
}
