//! Choosing the problems of a set: each must be good, be what was asked for, and be unlike the others.

use rustc_hash::FxHashMap;

use crate::shogi::{Color, Kind, Move, Origin, Square};
use crate::tsume::composing::rank;
use crate::tsume::form::{self, Element, KnownWorks};
use crate::tsume::line::MainLine;
use crate::tsume::options::MakeOptions;
use crate::tsume::result::{Merits, Variant};
use crate::tsume::theme::Theme;

/// The points for a sacrifice and a capture, besides those of the score. Drafts come by a capture far more easily
/// than composers do, and by a sacrifice far less.
const SACRIFICE: i32 = 20;
const CAPTURE: i32 = -14;
/// The points for each of the first few pieces in hand. Drafts come by a drop far less often than composers do.
const HELD: i32 = 6;
const MOST_HELD: u32 = 3;
/// The points for each ply towards the length that was asked for.
const PLY: i32 = 8;
/// The points that a work loses for each demand of the filter that it does not meet. It outweighs all else.
const UNMET: i32 = 1000;
/// An ending that so many per cent of the set have costs so many points more, and so does a passage that any has.
/// The bar falls that far only where there is nothing else to be found.
const ENDING_PER_CENT: usize = 3;
const WORN_OUT: i32 = 200;
/// In a smaller set than this, a habit is counted as if the set were this large.
const SMALL_SET: i32 = 20;

/// Something that becomes dull if many problems of a set have it.
#[derive(PartialEq, Eq, Hash)]
enum Habit {
    /// The last three plies, seen from the last.
    Ending(Vec<Element>),
    /// Only their squares. There are few such patterns, so this counts only while the set is small.
    EndingSquares(Vec<(i8, i8)>),
    /// The first two plies, seen from the king.
    Opening(Vec<Element>),
    /// The piece of the first move, or of the last, and whether it is dropped.
    FirstPiece(Kind, bool),
    LastPiece(Kind, bool),
    King(Square),
    /// Which checks are taken at once. A mate in 3 has no choice in that.
    Rhythm(Vec<bool>),
    /// The first four plies of a longer work, or its last five. A problem that repeats them is a near twin.
    Passage(Vec<Element>),
}

impl Habit {
    fn all_of(main: &MainLine) -> Vec<Self> {
        let plies = main.moves.len();
        let form = |from: usize, to: usize| form::of_moves(&main.positions[from], &main.moves[from..to]).0;
        let piece = |index: usize, habit: fn(Kind, bool) -> Self| {
            let mv: Move = main.moves[index];
            habit(main.positions[index].moving_kind(mv), mv.is_drop())
        };
        let ending = form(plies.saturating_sub(3), plies);
        let mut habits = vec![
            Self::EndingSquares(ending.iter().map(|&(files, ranks, _)| (files.abs(), ranks)).collect()),
            Self::Ending(from_last_move(&ending)),
            Self::Opening(form(0, plies.min(2))),
            piece(0, Self::FirstPiece),
            piece(plies - 1, Self::LastPiece),
            Self::King(main.positions[0].defending_king()),
        ];
        if plies >= 5 {
            habits.push(Self::Rhythm((0..plies).step_by(2).map(|it| main.is_taken_at_once(it)).collect()));
        }
        if plies >= 7 {
            habits.extend([form(0, 4), form(plies - 5, plies)].map(Self::Passage));
        }
        habits
    }

    /// The points that it would cost if every problem had it.
    fn weight(&self) -> i32 {
        match self {
            Self::Ending(_) | Self::EndingSquares(_) => 600,
            Self::Opening(_) => 100,
            Self::King(_) | Self::FirstPiece(..) => 60,
            Self::LastPiece(..) | Self::Rhythm(_) => 30,
            Self::Passage(_) => 0,
        }
    }
}

/// The same `moves` wherever the king comes from, and whether or not they promote.
fn from_last_move(moves: &[Element]) -> Vec<Element> {
    let (last_files, last_ranks, _) = moves.last().copied().unwrap_or_default();
    let seen = |side: i8| -> Vec<_> {
        let moved = |&(files, ranks, what): &Element| {
            (side * (files - last_files), ranks - last_ranks, what & !form::PROMOTES)
        };
        moves.iter().map(moved).collect()
    };
    seen(1).min(seen(-1))
}

/// Whether the first move takes a piece that may have been dropped as a block, at least so many `steps` from the king.
fn first_takes_block(work: &Variant, steps: u8) -> bool {
    let (position, to) = (&work.position, work.line[0].to());
    let king = position.defending_king();
    position.kind_at(to).is_some_and(|kind| !kind.is_promoted())
        && king.distance(to) >= steps
        && position.screens(king, Color::Black).contains(to)
}

pub(super) struct Editor<'a> {
    options: &'a MakeOptions,
    known: KnownWorks,
    /// How many of the problems have each habit.
    habits: FxHashMap<Habit, i32>,
    pub(super) problems: Vec<Variant>,
}

impl<'a> Editor<'a> {
    pub(super) fn new(options: &'a MakeOptions, known: KnownWorks) -> Self {
        Self { options, known, habits: FxHashMap::default(), problems: Vec::new() }
    }

    pub(super) fn plies(&self) -> usize {
        self.options.plies
    }

    /// Whether some themes were asked for, or ruled out.
    pub(super) fn minds_themes(&self) -> bool {
        self.options.themes.demands().next().is_some()
    }

    pub(super) fn wants_themes(&self) -> bool {
        !self.options.themes.with.is_empty()
    }

    /// Whether some themes were asked for, and `work` has them.
    pub(super) fn has_themes(&self, work: &Variant) -> bool {
        self.wants_themes() && self.unmet(work) == 0
    }

    pub(super) fn unmet(&self, work: &Variant) -> usize {
        rank::unmet(work, &self.options.themes)
    }

    /// What the set would gain from `work`, or from a work that grows out of it, if it had the themes. It loses
    /// a point for each piece, and more for what it has in common with the problems so far.
    pub(super) fn appeal(&self, work: &Variant) -> i32 {
        let main = MainLine::new(&work.position, work.line.clone());
        let habits = Habit::all_of(&main);
        let uses = |habit: &Habit| self.habits.get(habit).copied().unwrap_or(0);
        let set = (self.problems.len() as i32).max(SMALL_SET);
        let quota = (self.options.count * ENDING_PER_CENT / 100).max(1) as i32;
        let is_worn_out = habits.iter().any(|habit| match habit {
            Habit::Ending(_) => uses(habit) >= quota,
            Habit::Passage(_) => uses(habit) > 0,
            _ => false,
        });
        let shared = habits.iter().map(|it| it.weight() * uses(it)).sum::<i32>() / set
            + WORN_OUT * i32::from(is_worn_out);
        let Merits { score, sacrifices, captures, .. } = work.merits;
        let held = work.position.hand(Color::Black).total().min(MOST_HELD);
        let merit = score + SACRIFICE * sacrifices as i32 + CAPTURE * captures as i32 + HELD * held as i32;
        merit + PLY * work.line.len() as i32 - work.position.occupied().len() as i32 - shared
    }

    /// The points that `work` loses for the demands of the filter that it does not meet.
    pub(super) fn shortfall(&self, work: &Variant) -> i32 {
        match self.unmet(work) as i32 {
            0 => 0,
            unmet => UNMET * unmet - UNMET / 2 * i32::from(self.is_on_the_way(work)),
        }
    }

    /// Whether two more plies before `work` may give a theme that was asked for, and that is too rare to come in one step.
    pub(super) fn is_on_the_way(&self, work: &Variant) -> bool {
        let drops_pawn = || work.line.iter().step_by(2).any(|it| it.origin() == Origin::Hand(Kind::Pawn));
        let leads_to = |theme: &Theme| match theme {
            Theme::Uchifuzume => drops_pawn(),
            Theme::Chuai => first_takes_block(work, 2),
            Theme::GenteiAi => first_takes_block(work, 1),
            _ => false,
        };
        work.line.len() < self.options.plies && self.options.themes.with.iter().any(leads_to)
    }

    pub(super) fn worth(&self, work: &Variant) -> i32 {
        self.appeal(work) - self.shortfall(work)
    }

    /// Whether `work`, which is sound and has no needless piece, may be one of the set.
    pub(super) fn admits(&self, work: &Variant) -> bool {
        work.line.len() == self.options.plies
            && self.unmet(work) == 0
            && !self.known.has_like(&work.position, &work.line)
    }

    pub(super) fn take(&mut self, work: Variant) {
        self.known.add(&work.position, &work.line);
        for habit in Habit::all_of(&MainLine::new(&work.position, work.line.clone())) {
            *self.habits.entry(habit).or_default() += 1;
        }
        self.problems.push(work);
        if self.problems.len() >= SMALL_SET as usize {
            self.habits.retain(|habit, _| !matches!(habit, Habit::EndingSquares(_)));
        }
    }

    pub(super) fn lacking(&self) -> usize {
        self.options.count.saturating_sub(self.problems.len())
    }
}
