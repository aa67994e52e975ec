//! How good a work is, as a weighted sum of what a composer would count in it.
//!
//! `scripts/taste.py` fits the weights, so that published works score more than their sound siblings.
//! No feature is the length, so a check with no merit earns nothing.

use crate::shogi::{Color, Kind};
use crate::tsume::length::Oracle;
use crate::tsume::line::MainLine;
use crate::tsume::prover::schedule;
use crate::tsume::result::{Feature, FindingKind, Merits, Themes, Variant};
use crate::tsume::theme::Theme;
use crate::tsume::themes::Spotter;

/// The points for each time that a feature is counted.
const fn weight(feature: Feature) -> i32 {
    match feature {
        Feature::Sacrifices => 14,
        Feature::Decoys => 7,
        Feature::MajorSacrifices => 4,
        Feature::Guards => 11,
        Feature::Tries => 7,
        // Short published works have too few devices to fit this one by.
        Feature::Devices => 4,
        Feature::ExtraPieces => -3,
        Feature::PromotedPieces => -11,
        Feature::Captures => -14,
        Feature::OpeningCapture => -14,
        Feature::Blemishes => -16,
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
/// A king with no guard is dull to attack, but more than these only crowd the diagram.
const MOST_GUARDS: usize = 3;
/// Half of the published short works have no more pieces on the board than this.
const USUAL_PIECES: usize = 8;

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
    appraise_by(Theme::ALL, work, plies);
}

/// As [`appraise`], for a draft. It gets no credit for devices: they are worth little, and seeking their signs would
/// take longer than judging most drafts does.
pub(super) fn appraise_draft(draft: &mut Variant) {
    appraise_by(&[Theme::Sacrifice, Theme::Capture], draft, usize::MAX);
}

/// If `work` is not yet judged, only the themes that are `sought` count.
fn appraise_by(sought: &[Theme], work: &mut Variant, plies: usize) {
    let main = MainLine::new(&work.position, work.line.clone());
    let is_judged = work.themes.is_some();
    let themes = work.themes.take().unwrap_or_else(|| Spotter::of(&main, sought.iter().copied()).themes());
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
        Feature::Decoys => sacrifices
            .filter(|&index| main.positions[index + 2].defending_king() != main.moves[index].to())
            .count(),
        Feature::Devices => DEVICES.iter().filter(|&&it| themes.has(it).unwrap_or(!is_judged)).count(),
        Feature::Tries => work.merits.tries.min(MOST_TRIES),
        Feature::Captures => captures.len(),
        Feature::OpeningCapture => usize::from(captures.contains(&(first + 1))),
        Feature::ExtraPieces => start.occupied().len().saturating_sub(USUAL_PIECES),
        Feature::Guards => (start.pieces(Color::White).len() - 1).min(MOST_GUARDS),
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
