//! How good a work is, as a weighted sum of what a composer would count in it.
//!
//! `scripts/taste.py` fits the weights, so that published works score more than their sound siblings and
//! than made problems. No feature is the length, and a check with no merit costs a little.

use crate::shogi::{Color, Kind, KingZone, Position};
use crate::tsume::length::Oracle;
use crate::tsume::line::MainLine;
use crate::tsume::prover::schedule;
use crate::tsume::result::{Feature, FindingKind, Merits, Themes, Variant};
use crate::tsume::theme::Theme;
use crate::tsume::themes::Spotter;

/// The points for each time that a feature is counted.
fn weight(feature: Feature) -> i32 {
    super::make::tune(feature.into(), weight0(feature))
}
const fn weight0(feature: Feature) -> i32 {
    match feature {
        Feature::Sacrifices => 10,
        Feature::MajorSacrifices => 4,
        Feature::MovedSacrifices => 3,
        Feature::Devices => 4,
        Feature::Tries => 2,
        Feature::Flights => 1,
        Feature::PlainChecks => -2,
        Feature::Captures => -8,
        Feature::OpeningCapture => -12,
        Feature::Pieces => -3,
        Feature::PromotedPieces => -2,
        Feature::Blemishes => -8,
    }
}

/// The themes that are a device of the composer's, besides the sacrifice.
const DEVICES: [Theme; 7] = [
    Theme::Uchifuzume,
    Theme::Aigoma,
    Theme::DoubleCheck,
    Theme::DiscoveredCheck,
    Theme::Jamagoma,
    Theme::GenteiUchi,
    Theme::Switchback,
];

/// More tempting tries than this are seldom noticed.
const MOST_TRIES: usize = 4;

/// The themes of a line that is proved sound, as far as a small effort settles them.
pub(super) fn themes(oracle: &mut Oracle, main: &MainLine) -> Themes {
    let mut spotter = Spotter::new(main);
    spotter.settle(oracle, schedule().effort_for_finish);
    spotter.themes()
}

/// Counts the features of `work`, in which Black attacks, and gives it its score. The sacrifices and the captures
/// of its merits become those of its first `plies`.
///
/// A work that is not yet judged has no tries and no blemishes, and gets credit for the themes that it may have.
pub(super) fn appraise(work: &mut Variant, plies: usize) {
    let main = MainLine::new(&work.position, work.line.clone());
    let is_judged = work.themes.is_some();
    let themes = work.themes.take().unwrap_or_else(|| Spotter::new(&main).themes());
    let within = |theme| themes.plies(theme).iter().filter(|&&ply| ply <= plies).count();
    let features = Feature::ALL.map(|feature| count(feature, work, &main, &themes, is_judged) as u16);
    work.merits = Merits {
        sacrifices: within(Theme::Sacrifice),
        captures: within(Theme::Capture),
        score: Feature::ALL.into_iter().zip(features).map(|(it, count)| weight(it) * i32::from(count)).sum(),
        features,
        ..work.merits
    };
    work.themes = is_judged.then_some(themes);
}

fn count(feature: Feature, work: &Variant, main: &MainLine, themes: &Themes, is_judged: bool) -> usize {
    let start = &work.position;
    let sacrifices = themes.plies(Theme::Sacrifice).iter().map(|ply| ply - 1);
    let captures = themes.plies(Theme::Capture);
    let first = usize::from(start.turn() == Color::White);
    match feature {
        Feature::Sacrifices => sacrifices.count(),
        Feature::MajorSacrifices => {
            let kinds = sacrifices.map(|index| main.positions[index].moving_kind(main.moves[index]));
            kinds.filter(|kind| matches!(kind.unpromoted(), Kind::Bishop | Kind::Rook)).count()
        }
        Feature::MovedSacrifices => sacrifices.filter(|&index| !main.moves[index].is_drop()).count(),
        Feature::Devices => DEVICES.iter().filter(|&&it| themes.has(it).unwrap_or(!is_judged)).count(),
        Feature::Tries => work.merits.tries.min(MOST_TRIES),
        Feature::Flights => flights(&main.positions[first]),
        Feature::PlainChecks => {
            let before_mate = main.turns(Color::Black).filter(|&(index, ..)| index + 1 < main.moves.len());
            let is_plain = |&(index, ..): &(usize, _, _)| {
                !main.is_taken_at_once(index) && !captures.contains(&(index + 1))
            };
            before_mate.filter(is_plain).count()
        }
        Feature::Captures => captures.len(),
        Feature::OpeningCapture => usize::from(captures.contains(&(first + 1))),
        Feature::Pieces => start.occupied().len(),
        Feature::PromotedPieces => {
            let kinds = start.occupied().into_iter().map(|square| start.kind_on(square));
            kinds.filter(|kind| kind.is_promoted() && !matches!(kind, Kind::Horse | Kind::Dragon)).count()
        }
        Feature::Blemishes => {
            let blemishes =
                work.findings.iter().filter(|it| it.is_tolerated && it.kind != FindingKind::Mirror);
            let mut plies: Vec<_> = blemishes.map(|it| it.ply).collect();
            plies.dedup();
            plies.len()
        }
    }
}

/// The squares that the king could step to, were it the defender's turn.
fn flights(position: &Position) -> usize {
    KingZone::new(position).open_squares().len()
}
