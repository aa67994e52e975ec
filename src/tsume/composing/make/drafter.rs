//! Drawing up the positions that may become problems: from nothing, by changing a work, or by taking moves back.
//! Nothing here searches.

use super::dice::Dice;
use crate::shogi::{Color, Kind, Move, Origin, Position, Setup, Square, attacks, within_two_steps};
use crate::tsume::composing::changes::{is_playable, unjudged};
use crate::tsume::composing::sieve::OtherMove;
use crate::tsume::composing::spare::with_rest_for_defender;
use crate::tsume::options::MakeOptions;
use crate::tsume::result::{Piece, Variant};
use crate::tsume::theme::Theme;

use Kind::*;

// About how often each piece is in published diagrams, and how far from the king it stands.
#[rustfmt::skip]
const ATTACKERS: [(Kind, usize); 10] = [
    (Pawn, 10), (Lance, 4), (Knight, 6), (Silver, 10), (Gold, 2),
    (Bishop, 9), (Rook, 8), (Tokin, 4), (Horse, 7), (Dragon, 6),
];
#[rustfmt::skip]
const DEFENDERS: [(Kind, usize); 10] = [
    (Pawn, 30), (Lance, 11), (Knight, 11), (Silver, 12), (Gold, 9),
    (Bishop, 5), (Rook, 5), (Tokin, 1), (Horse, 3), (Dragon, 2),
];
const IN_HAND: [(Kind, usize); 7] =
    [(Pawn, 2), (Lance, 2), (Knight, 7), (Silver, 8), (Gold, 12), (Bishop, 6), (Rook, 6)];
const ATTACKER_REACH: [(i8, usize); 3] = [(2, 5), (3, 4), (4, 1)];
const DEFENDER_REACH: [(i8, usize); 3] = [(1, 3), (2, 6), (3, 2)];

/// Only about one random guard in so many can be decoyed.
const TRIES_FOR_GUARD: usize = 25;

/// A way to change a diagram.
#[derive(Clone, Copy)]
enum Edit {
    Add(Color),
    Remove,
    /// One of the attacker's pieces goes, and a defender's comes to do its work by being in the way.
    Wall,
    Move,
    Replace,
    Give,
    Take,
    /// A piece of the attacker's goes from the board to the hand, or the other way.
    PickUp,
    PutDown,
    /// The whole diagram moves by one square.
    Shift,
}

const ANY_EDIT: [(Edit, usize); 11] = [
    (Edit::Wall, 8),
    (Edit::Add(Color::White), 8),
    (Edit::Add(Color::Black), 2),
    (Edit::Remove, 4),
    (Edit::Move, 12),
    (Edit::Replace, 8),
    (Edit::Give, 3),
    (Edit::Take, 1),
    (Edit::PickUp, 1),
    (Edit::PutDown, 1),
    (Edit::Shift, 2),
];
/// The edits after which the same line can often be played.
const MENDING_EDIT: [(Edit, usize); 5] = [
    (Edit::Add(Color::White), 12),
    (Edit::Add(Color::Black), 3),
    (Edit::Remove, 2),
    (Edit::Move, 6),
    (Edit::Replace, 6),
];

/// A check and a defence that lead into a work.
pub(super) struct LeadIn {
    /// Where they begin.
    pub(super) position: Position,
    pub(super) moves: [Move; 2],
    /// Whether one of them declines to promote. That is the solution only if promoting fails, which takes a search to tell.
    pub(super) is_doubtful: bool,
}

impl LeadIn {
    /// The draft that goes on with the line of `work`.
    pub(super) fn before(&self, work: &Variant) -> Variant {
        unjudged(self.position.clone(), [&self.moves, &work.line[..]].concat())
    }

    /// Less is better: a sacrifice, then a check that takes nothing, and then a capture.
    pub(super) fn dullness(&self) -> (bool, bool) {
        let [check, defence] = self.moves;
        (self.position.kind_at(check.to()).is_some(), check.to() != defence.to())
    }

    /// Whether the check takes nothing, and is not taken.
    pub(super) fn is_without_capture(&self) -> bool {
        self.dullness() == (false, true)
    }
}

pub(super) struct Drafter<'a> {
    pub(super) dice: Dice,
    options: &'a MakeOptions,
}

impl<'a> Drafter<'a> {
    pub(super) fn new(options: &'a MakeOptions, dice: Dice) -> Self {
        Self { dice, options }
    }

    fn wants(&self, theme: Theme) -> bool {
        self.options.themes.with.iter().any(|&it| it == theme || it.wider() == Some(theme))
    }

    /// Whether the diagram and its line keep to the bounds that were asked for.
    pub(super) fn is_within_bounds(&self, position: &Position, line: &[Move]) -> bool {
        let MakeOptions { pieces, frame, .. } = self.options;
        let mut squares = position.occupied().into_iter().chain(line.iter().map(|mv| mv.to()));
        pieces.is_none_or(|most| position.occupied().len() <= most) && squares.all(|it| frame.contains(it))
    }

    /// A diagram with no line yet, if `setup` is a problem within the bounds.
    fn unsolved(&self, setup: Setup) -> Option<Variant> {
        let position = with_rest_for_defender(setup).filter(|it| it.king(Color::White).is_some())?;
        self.is_within_bounds(&position, &[]).then(|| unjudged(position, Vec::new()))
    }

    /// Where the king of a new lineage stands: most often near the corner, as in published works.
    pub(super) fn king(&mut self) -> Option<Square> {
        if self.wants(Theme::Miyako) {
            let reach = self.dice.below(2) as i8;
            return Square::new(5, 5)?.offset(self.dice.within(reach), self.dice.within(reach));
        }
        let reach = if self.dice.one_in(6) { 9 } else { 4 };
        let mut line = |lines: u8| 1 + self.dice.below(lines.min(reach).into()) as u8;
        Square::new(line(self.options.frame.files()), line(self.options.frame.ranks()))
    }

    /// A few random pieces round a king on `king`.
    pub(super) fn fresh(&mut self, king: Square) -> Option<Variant> {
        let mut setup = Setup::EMPTY;
        setup.put(king, Some((Color::White, King)));
        let is_bare = self.wants(Theme::BareKing);
        let attackers = if is_bare { 0 } else { 2 + self.dice.below(2) };
        let defenders = if self.wants(Theme::Undefended) { 0 } else { self.dice.below(4) };
        let room = self.options.pieces.map_or(usize::MAX, |most| most.saturating_sub(1));
        let sides = [vec![Color::Black; attackers], vec![Color::White; defenders]].concat();
        for side in sides.into_iter().take(room) {
            self.edit(&mut setup, Edit::Add(side));
        }
        for _ in 0..self.dice.below(3) + if is_bare { 3 } else { 0 } {
            self.edit(&mut setup, Edit::Give);
        }
        setup.give(Color::Black, Pawn, self.wants(Theme::Uchifuzume).into());
        if self.wants(Theme::TwoKings) {
            let square = self.empty_near(&setup, king, 3)?;
            setup.put(square, Some((Color::Black, King)));
        }
        self.unsolved(setup)
    }

    /// `work` after an edit or two, to be solved afresh.
    pub(super) fn varied(&mut self, work: &Variant) -> Option<Variant> {
        let mut setup = work.position.setup();
        for _ in 0..if self.dice.one_in(3) { 2 } else { 1 } {
            let edit = self.dice.weighted(&ANY_EDIT);
            self.edit(&mut setup, edit)?;
        }
        self.unsolved(setup)
    }

    /// `work` with the same line, after an edit that may stop its `flaw`.
    pub(super) fn mended(&mut self, work: &Variant, (index, flaw): OtherMove) -> Option<Variant> {
        let mut setup = work.position.setup();
        if self.dice.one_in(2) {
            // An escape is stopped by filling its square or by covering it, and a check by guarding its square.
            let is_defence = index % 2 == 1;
            let side = if is_defence && self.dice.one_in(4) { Color::Black } else { Color::White };
            let kind = self.kind_for(side);
            let square = match is_defence && side == Color::White {
                true => self.empty_near(&setup, flaw.to(), 0)?,
                false => self.square_to_guard(&work.position, (side, kind), flaw.to())?,
            };
            setup.put(square, Some((side, kind)));
        } else {
            let edit = self.dice.weighted(&MENDING_EDIT);
            self.edit(&mut setup, edit)?;
        }
        Some(Variant { line: work.line.clone(), ..self.unsolved(setup)? }).filter(is_playable)
    }

    /// An empty square near `target`, from which the piece would reach it.
    fn square_to_guard(
        &mut self,
        position: &Position,
        (side, kind): Piece,
        target: Square,
    ) -> Option<Square> {
        // The other colour's moves retrace this one's.
        let squares = attacks(!side, kind, target, position.occupied()) - position.occupied();
        self.dice.pick(&Vec::from_iter(squares & within_two_steps(target))).copied()
    }

    /// Some of the ways into `work`. They have at most `count` of the defences that lead into it, and as many by a new guard.
    pub(super) fn lead_ins(&mut self, work: &Variant, count: usize) -> Vec<LeadIn> {
        let mut middles = work.position.predecessors();
        middles.retain(|(middle, _)| middle.in_check() && has_usual_pieces(middle));
        self.dice.keep(&mut middles, count);
        if !self.wants(Theme::Undefended) {
            let guarded = (0..count * TRIES_FOR_GUARD).filter_map(|_| self.with_guard_to_decoy(work));
            middles.extend(guarded.take(count));
        }
        let mut found = Vec::new();
        for (middle, defence) in middles {
            for (position, check) in middle.predecessors() {
                let moves = [check, defence];
                if has_usual_pieces(&position) && self.is_within_bounds(&position, &moves) {
                    let is_doubtful = declines(&position, check) || declines(&middle, defence);
                    found.push(LeadIn { position, moves, is_doubtful });
                }
            }
        }
        found
    }

    /// The position of `work` with a new guard of a square that its line needs, and with a check that the guard
    /// takes, so that it no longer guards that square. Gives that capture too.
    ///
    /// Taking moves back cannot give this, since in `work` the guard would be a needless piece.
    fn with_guard_to_decoy(&mut self, work: &Variant) -> Option<(Position, Move)> {
        let needed = work.line[2 * self.dice.below(work.line.len().div_ceil(2))].to();
        let mut setup = work.position.setup();
        let from = self.empty_near(&setup, needed, 2)?;
        let guard = self.kind_for(Color::White);
        let reach = attacks(Color::White, guard, from, work.position.occupied());
        if !reach.contains(needed) {
            return None;
        }
        setup.put(from, Some((Color::White, guard)));
        let near = (within_two_steps(work.position.defending_king()) & reach) - work.position.occupied();
        let &to = self.dice.pick(&near.into_iter().filter(|&it| it != needed).collect::<Vec<_>>())?;
        let kind =
            if self.dice.one_in(2) { self.dice.weighted(&IN_HAND) } else { self.kind_for(Color::Black) };
        setup.put(to, Some((Color::Black, kind)));
        setup.turn = Color::White;
        let middle = with_rest_for_defender(setup).filter(Position::in_check)?;
        let capture = Move::board(from, to, false);
        let goes_on =
            middle.is_legal(capture) && is_playable(&unjudged(middle.after(capture), work.line.clone()));
        goes_on.then_some((middle, capture))
    }

    /// `None` if the edit cannot be made.
    fn edit(&mut self, setup: &mut Setup, edit: Edit) -> Option<()> {
        let pieces: Vec<_> = setup.pieces().collect();
        let &(king, ..) = pieces.iter().find(|it| (it.1, it.2) == (Color::White, King))?;
        let &(square, side, kind) = self.dice.pick(&pieces)?;
        let held: Vec<_> = setup.hand(Color::Black).map(|(kind, _)| kind).collect();
        match edit {
            Edit::Add(side) => {
                let reach =
                    self.dice.weighted(if side == Color::Black { &ATTACKER_REACH } else { &DEFENDER_REACH });
                let square = self.empty_near(setup, king, reach)?;
                setup.put(square, Some((side, self.kind_for(side))));
            }
            Edit::Wall => {
                let attackers: Vec<_> =
                    pieces.iter().filter(|it| it.1 == Color::Black && it.2 != King).collect();
                setup.put(self.dice.pick(&attackers)?.0, None);
                self.edit(setup, Edit::Add(Color::White))?;
            }
            Edit::Move => {
                let reach = if self.dice.one_in(3) { 2 } else { 1 };
                let to = self.empty_near(setup, square, reach)?;
                let piece = setup.put(square, None);
                setup.put(to, piece);
            }
            Edit::Remove | Edit::Replace | Edit::PickUp if kind == King => return None,
            Edit::Remove => _ = setup.put(square, None),
            Edit::Replace => _ = setup.put(square, Some((side, self.kind_for(side)))),
            Edit::PickUp => {
                setup.put(square, None);
                setup.give(Color::Black, kind, 1);
            }
            Edit::PutDown => {
                let &kind = self.dice.pick(&held)?;
                let square = self.empty_near(setup, king, 3)?;
                setup.take(Color::Black, kind);
                setup.put(square, Some((Color::Black, kind)));
            }
            Edit::Give => setup.give(Color::Black, self.dice.weighted(&IN_HAND), 1),
            Edit::Take => {
                setup.take(Color::Black, *self.dice.pick(&held)?);
                setup.give(Color::Black, self.dice.weighted(&IN_HAND), self.dice.below(2) as u32);
            }
            Edit::Shift => {
                let (files, ranks) = (self.dice.within(1), self.dice.within(1));
                setup.board = Setup::EMPTY.board;
                // What is pushed off the board is no longer needed, since the edge takes its place.
                for (square, side, kind) in pieces {
                    square.offset(files, ranks).map(|to| setup.put(to, Some((side, kind))));
                }
            }
        }
        Some(())
    }

    fn kind_for(&mut self, side: Color) -> Kind {
        self.dice.weighted(if side == Color::Black { &ATTACKERS } else { &DEFENDERS })
    }

    /// An empty square of the frame, within `reach` of `centre`.
    fn empty_near(&mut self, setup: &Setup, centre: Square, reach: i8) -> Option<Square> {
        // In a corner most squares within reach are off the board.
        const TRIES: usize = 12;
        (0..TRIES).find_map(|_| {
            let square = centre.offset(self.dice.within(reach), self.dice.within(reach))?;
            (self.options.frame.contains(square) && setup.piece_at(square).is_none()).then_some(square)
        })
    }
}

/// A composer puts a gold or a tokin where a promoted lance, knight or silver would do.
fn has_usual_pieces(position: &Position) -> bool {
    let mut kinds = position.occupied().into_iter().map(|square| position.kind_on(square));
    !kinds.any(|kind| matches!(kind, PromotedLance | PromotedKnight | PromotedSilver))
}

fn declines(position: &Position, mv: Move) -> bool {
    let Origin::Board(from) = mv.origin() else { return false };
    !mv.promotes() && position.is_legal(Move::board(from, mv.to(), true))
}
