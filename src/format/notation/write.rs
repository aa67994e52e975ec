//! Writing moves for people.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::japanese::{name, square};
use super::written::{motion, movers, rightness};
use crate::shogi::{Color, Kind, Move, Origin, Position, Square};

/// A way to write moves.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    EnumString,
    IntoStaticStr,
    VariantNames,
    serde::Deserialize,
    serde::Serialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Notation {
    /// `▲２三金 △２一玉`
    Japanese,
    /// `▲G*2c △K-2a`
    Western,
    /// `G*23 K-21`
    Numeric,
    /// `G*2c 1b2a`
    Usi,
}

impl Notation {
    /// Writes each move of a line that starts at `position`. An illegal move, and any after it,
    /// is written as in USI.
    ///
    /// ```
    /// let position: kanju::Position = "startpos".parse()?;
    /// let line = position.read_moves("7g7f 3c3d 8h2b 3a2b").0;
    /// assert_eq!(kanju::Notation::Japanese.write(&position, &line)[2..], ["▲２二角不成", "△同銀"]);
    /// # Ok::<(), kanju::ParseError>(())
    /// ```
    pub fn write(self, position: &Position, line: &[Move]) -> Vec<String> {
        let mut position = Some(position.clone());
        let mut previous = None;
        let write = |&mv: &Move| {
            let Some(before) = position.take().filter(|position| position.is_legal(mv)) else {
                return mv.to_string();
            };
            let mark = if before.turn() == Color::Black { '▲' } else { '△' };
            position = Some(before.after(mv));
            match self {
                Self::Japanese => format!("{mark}{}", japanese(&before, mv, previous.replace(mv))),
                Self::Western => format!("{mark}{}", western(&before, mv, false)),
                Self::Numeric => western(&before, mv, true),
                Self::Usi => mv.to_string(),
            }
        };
        line.iter().map(write).collect()
    }
}

pub(in crate::format) fn declines_promotion(position: &Position, mv: Move) -> bool {
    matches!(mv.origin(), Origin::Board(from) if !mv.promotes() && position.is_legal(Move::board(from, mv.to(), true)))
}

fn japanese(position: &Position, mv: Move, previous: Option<Move>) -> String {
    let kind = position.moving_kind(mv);
    let to = mv.to();
    let target = if previous.map(Move::to) == Some(to) { "同".to_owned() } else { square(to) };
    let mut rivals = movers(position, kind, to);
    let ending = match mv.origin() {
        Origin::Hand(_) => if rivals.is_empty() { "" } else { "打" }.to_owned(),
        Origin::Board(from) => {
            rivals.retain(|&rival| rival != from);
            let promotion = if mv.promotes() {
                "成"
            } else if declines_promotion(position, mv) {
                "不成"
            } else {
                ""
            };
            hints(position.turn(), kind, from, to, &rivals) + promotion
        }
    };
    format!("{target}{}{ending}", name(kind))
}

/// The words that tell a piece from its rivals: the motion if that does, or else the side, or both.
fn hints(color: Color, kind: Kind, from: Square, to: Square, rivals: &[Square]) -> String {
    let Some(&rival) = rivals.first() else { return String::new() };
    let own_motion = motion(color, from, to);
    if rivals.iter().all(|&rival| motion(color, rival, to) != own_motion) {
        return own_motion.into();
    }
    // There are only two dragons or horses, and each is placed against the other.
    let centre = if matches!(kind, Kind::Horse | Kind::Dragon) { rival } else { to };
    let side = |square| {
        ['左', '直', '右'][((rightness(color, square) - rightness(color, centre)).signum() + 1) as usize]
    };
    let is_alone = rivals.iter().all(|&rival| side(rival) != side(from));
    if is_alone || side(from) == '直' { side(from).into() } else { format!("{}{own_motion}", side(from)) }
}

fn western(position: &Position, mv: Move, numeric: bool) -> String {
    let kind = position.moving_kind(mv);
    let to = mv.to();
    let square = |at: Square| if numeric { format!("{}{}", at.file(), at.rank()) } else { at.to_string() };
    let piece = format!("{}{}", if kind.is_promoted() { "+" } else { "" }, kind.letter());
    let Origin::Board(from) = mv.origin() else { return format!("{piece}*{}", square(to)) };
    let how = if position.kind_at(to).is_some() { 'x' } else { '-' };
    let ending = if mv.promotes() {
        "+"
    } else if declines_promotion(position, mv) {
        "="
    } else {
        ""
    };
    match (movers(position, kind, to).len() > 1, numeric) {
        (false, _) => format!("{piece}{how}{}{ending}", square(to)),
        (true, false) => format!("{piece}{from}{how}{to}{ending}"),
        (true, true) => format!("{piece}{how}{}{ending}({})", square(to), square(from)),
    }
}
