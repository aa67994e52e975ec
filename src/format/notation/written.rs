//! A move as it was written, and the move that it means in a position.

use super::japanese;
use crate::format::error::ParseError;
use crate::shogi::{Color, Kind, Move, Origin, Position, Square};

/// A move as it was written. What the notation leaves out is `None`.
#[derive(Clone, Debug, Default)]
pub(in crate::format) struct MoveText {
    pub(in crate::format) color: Option<Color>,
    /// `None` for the square of the previous move.
    pub(in crate::format) to: Option<Square>,
    /// The piece before it moves.
    pub(in crate::format) kind: Option<Kind>,
    /// The piece after it moves, which is how CSA shows promotion.
    pub(in crate::format) becomes: Option<Kind>,
    pub(in crate::format) from: Option<Square>,
    pub(in crate::format) drops: Option<bool>,
    pub(in crate::format) promotes: bool,
    /// The Japanese words that tell like pieces apart, such as 右 and 上.
    pub(in crate::format) hints: Vec<char>,
    /// Whether the piece is written 角行. That is the bishop's full name, but older records mean by it
    /// the one of two bishops that goes forward.
    pub(in crate::format) prefers_forward: bool,
    /// Whether it is marked 合, as a block.
    pub(in crate::format) blocks: bool,
}

impl From<Move> for MoveText {
    fn from(mv: Move) -> Self {
        let (from, kind) = match mv.origin() {
            Origin::Board(from) => (Some(from), None),
            Origin::Hand(kind) => (None, Some(kind)),
        };
        Self {
            to: Some(mv.to()),
            kind,
            from,
            drops: Some(mv.is_drop()),
            promotes: mv.promotes(),
            ..Self::default()
        }
    }
}

/// The pieces of `kind` of the side to move whose movement takes them to `to`.
pub(in crate::format) fn movers(position: &Position, kind: Kind, to: Square) -> Vec<Square> {
    let attackers = position.attackers(to, position.turn(), position.occupied());
    attackers.into_iter().filter(|&from| position.kind_at(from) == Some(kind)).collect()
}

/// 上 for a move forward, 寄 for one sideways, 引 for one back.
pub(in crate::format) fn motion(color: Color, from: Square, to: Square) -> char {
    match from.rank_for(color).cmp(&to.rank_for(color)) {
        std::cmp::Ordering::Greater => '上',
        std::cmp::Ordering::Equal => '寄',
        std::cmp::Ordering::Less => '引',
    }
}

/// How far to its owner's right a square is.
pub(in crate::format) fn rightness(color: Color, square: Square) -> i8 {
    square.file() as i8 * if color == Color::Black { -1 } else { 1 }
}

impl MoveText {
    /// What it says, as a KIF would write it. A text that names no piece stays as it was `shown`.
    pub(in crate::format) fn in_kif(&self, shown: &str) -> String {
        let Some(kind) = self.kind.or(self.becomes) else { return shown.to_owned() };
        let mut text = self.to.map_or("同\u{3000}".to_owned(), japanese::square) + &japanese::name(kind);
        text.extend(&self.hints);
        text.extend(self.promotes.then_some('成').or((self.drops == Some(true)).then_some('打')));
        text.extend(self.from.map(|from| format!("({}{})", from.file(), from.rank())));
        text
    }

    /// The legal move that this text means. `shown` is how errors name it.
    pub(in crate::format) fn resolve(
        &self,
        position: &Position,
        previous: Option<Move>,
        shown: &str,
    ) -> Result<Move, ParseError> {
        let color = position.turn();
        let text = || shown.into();
        if self.color.is_some_and(|marked| marked != color) {
            return Err(ParseError::OutOfTurn { text: text(), color });
        }
        let to =
            self.to.or(previous.map(Move::to)).ok_or_else(|| ParseError::NoPreviousMove { text: text() })?;
        let goes_forward =
            |mv: Move| matches!(mv.origin(), Origin::Board(from) if motion(color, from, to) == '上');
        let mv = match (self.from, self.kind.or(self.becomes)) {
            (Some(from), _) => {
                let kind = position.kind_at(from);
                let promotes = self.promotes || self.becomes.is_some() && self.becomes != kind;
                let mv = Move::board(from, to, promotes);
                let named = |name: Option<Kind>, kind| name.is_none_or(|name| Some(name) == kind);
                if !named(self.kind, kind) || !named(self.becomes, Some(position.landing_kind(mv))) {
                    return Err(ParseError::PieceNotThere { text: text(), square: from });
                }
                mv
            }
            (None, Some(kind)) => match self.candidates(position, kind, to)[..] {
                [mv] => mv,
                [first, second] if self.prefers_forward && goes_forward(first) != goes_forward(second) => {
                    if goes_forward(first) {
                        first
                    } else {
                        second
                    }
                }
                // A move onto a piece is meant as a capture, unless it is written as a drop.
                [] if self.may_drop(kind) && (self.drops.is_some() || position.piece_at(to).is_none()) => {
                    Move::drop(kind, to)
                }
                [] => return Err(ParseError::NoSuchMover { text: text(), kind }),
                _ => return Err(ParseError::AmbiguousMove { text: text(), kind }),
            },
            (None, None) => match self.loose_moves(position, to)[..] {
                [mv] => mv,
                [] => return Err(ParseError::NoMover { text: text() }),
                [mv, ..] => {
                    return Err(ParseError::AmbiguousMove { text: text(), kind: position.moving_kind(mv) });
                }
            },
        };
        position.clone().play(mv)?;
        Ok(mv)
    }

    /// Every legal move that a person may have meant by this text, the strict reading first.
    pub(in crate::format) fn readings(
        &self,
        position: &Position,
        previous: Option<Move>,
        shown: &str,
    ) -> Result<Vec<Move>, ParseError> {
        let strict = self.resolve(position, previous, shown);
        let is_loose = self.from.is_none() && self.color.is_none_or(|color| color == position.turn());
        let to = self.to.or(previous.map(Move::to)).filter(|_| is_loose);
        let mut moves = to.map(|to| self.loose_moves(position, to)).unwrap_or_default();
        moves.sort_by_key(|&mv| Ok(mv) != strict);
        if moves.is_empty() { strict.map(|mv| vec![mv]) } else { Ok(moves) }
    }

    fn may_drop(&self, kind: Kind) -> bool {
        self.drops != Some(false) && !self.promotes && Kind::IN_HAND.contains(&kind)
    }

    /// The legal moves and drops to `to` that fit what the text does say.
    fn loose_moves(&self, position: &Position, to: Square) -> Vec<Move> {
        let kinds = Kind::ALL.into_iter().filter(|&kind| self.kind.is_none_or(|named| named == kind));
        // 右 and the like tell apart pieces of one kind, so with no piece named they need two such.
        let kinds = kinds.filter(|&kind| {
            self.kind.is_some() || self.hints.is_empty() || movers(position, kind, to).len() > 1
        });
        let drops = kinds.clone().filter(|&kind| self.may_drop(kind)).map(|kind| Move::drop(kind, to));
        let moves = drops.chain(kinds.flat_map(|kind| self.candidates(position, kind, to)));
        moves.filter(|&mv| position.is_legal(mv) && (!self.blocks || position.is_block(mv))).collect()
    }

    fn candidates(&self, position: &Position, kind: Kind, to: Square) -> Vec<Move> {
        let color = position.turn();
        let mut origins = if self.drops == Some(true) { Vec::new() } else { movers(position, kind, to) };
        for hint in &self.hints {
            origins.retain(|&from| match hint {
                '直' => from.file() == to.file() && motion(color, from, to) == '上',
                '上' | '行' | '入' => motion(color, from, to) == '上',
                '引' | '下' => motion(color, from, to) == '引',
                '寄' => motion(color, from, to) == '寄',
                _ => true,
            });
        }
        for (hint, sign) in [('右', 1), ('左', -1)] {
            let outermost = origins.iter().map(|&from| sign * rightness(color, from)).max();
            origins.retain(|&from| {
                !self.hints.contains(&hint) || Some(sign * rightness(color, from)) == outermost
            });
        }
        let mut moves: Vec<_> =
            origins.into_iter().map(|from| Move::board(from, to, self.promotes)).collect();
        // Writers differ on whether a pinned piece counts, so it is ruled out only now.
        if moves.len() > 1 || self.drops.is_none() && position.hand(color).has(kind) {
            moves.retain(|&mv| position.is_legal(mv));
        }
        moves
    }
}
