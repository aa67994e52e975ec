//! The part of the board that a problem must keep to.

use std::fmt;
use std::str::FromStr;

use crate::shogi::Square;

/// The first so many files and ranks, which meet in the corner at 1a. It reads and displays as `5x4`, with the
/// files first; `5` alone is a square frame. The default is the whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Frame {
    /// Its square that is farthest from the corner.
    far: Square,
}

impl Frame {
    /// `None` unless both are from 1 to 9.
    pub fn new(files: u8, ranks: u8) -> Option<Self> {
        Square::new(files, ranks).map(|far| Self { far })
    }

    /// Its width.
    pub fn files(self) -> u8 {
        self.far.file()
    }

    /// Its height.
    pub fn ranks(self) -> u8 {
        self.far.rank()
    }

    /// Whether `square` is in it.
    pub fn contains(self, square: Square) -> bool {
        square.file() <= self.files() && square.rank() <= self.ranks()
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self { far: Square::from_index(Square::COUNT - 1) }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.files(), self.ranks())
    }
}

impl FromStr for Frame {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = crate::format::with_ascii_numbers(text);
        let (files, ranks) = text.split_once(['x', 'X', '×', 'ｘ', '*']).unwrap_or((&text, &text));
        let number = |text: &str| text.trim().parse().unwrap_or(0);
        Self::new(number(files), number(ranks)).ok_or("expected files and ranks from 1 to 9, as in 5x5")
    }
}

impl TryFrom<String> for Frame {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Frame> for String {
    fn from(frame: Frame) -> Self {
        frame.to_string()
    }
}
