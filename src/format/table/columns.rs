//! What the columns of a table mean, by their names in English or Japanese.

use crate::format::error::Excerpt;
use crate::format::notation::japanese::narrowed;

/// A column that is read.
pub(super) struct Column {
    /// Its own name, and then the others that it is read under. Where a table has several, the first here wins.
    pub(super) names: &'static [&'static str],
    /// Names that may mean it, but mean other things too often to be read. One in Japanese may be part of a name.
    similar: &'static [&'static str],
}

const fn column(names: &'static [&'static str], similar: &'static [&'static str]) -> Column {
    Column { names, similar }
}

pub(super) const COLUMNS: [Column; 14] = [
    column(&["sfen", "sfen文字列", "局面", "図面", "初形"], &[]),
    column(&["id", "作品番号", "問題番号", "番号", "no."], &["番号"]),
    column(&["stated", "手数", "詰手数", "詰み手数", "作意手数"], &["length", "plies", "手数", "手詰"]),
    column(
        &[
            "solution",
            "作意",
            "作意手順",
            "詰手順",
            "詰み手順",
            "正解手順",
            "解答手順",
            "手順",
            "正解",
            "解答",
            "答え",
        ],
        &["answer", "line", "moves", "作意", "手順", "正解", "答", "指し手", "棋譜"],
    ),
    column(&["expect", "expected", "期待", "期待する結果"], &["expectation", "期待", "想定"]),
    column(&["title", "作品名", "表題", "題名", "タイトル", "命名"], &["作品名", "題名", "問題名"]),
    column(&["composer", "author", "作者", "作者名"], &["作者", "作家", "著者"]),
    // The other headers of a problem's KIF. They are only passed on.
    column(&["発表誌"], &[]),
    column(&["発表年月"], &[]),
    column(&["出典"], &[]),
    column(&["完全性"], &[]),
    column(&["分類"], &[]),
    column(&["受賞"], &[]),
    column(&["備考"], &[]),
];
pub(super) const SFEN: usize = 0;
pub(super) const ID: usize = 1;
/// The columns from this one on are headers under their own names.
pub(super) const FIRST_HEADER: usize = 7;

/// A column with one of these in its name would change the position, which only the SFEN gives.
const PARTS_OF_POSITION: [&str; 3] = ["持駒", "持ち駒", "手番"];

/// A name without its width, case, spaces and quotes, and without a remark in brackets, as in `手数（手）`.
fn plain(name: &str) -> String {
    let name = narrowed(name).to_lowercase();
    let name = name.split('(').next().unwrap_or_default();
    name.chars().filter(|&c| !c.is_whitespace() && c != '"').collect()
}

/// Whether `name` is the own name of a column, with nothing added.
fn is_own_name(name: &str, column: &Column) -> bool {
    narrowed(name).trim().trim_matches('"').eq_ignore_ascii_case(column.names[0])
}

impl Column {
    /// Whether a plain name may have been meant for this column.
    fn resembles(&self, name: &str) -> bool {
        let is_similar = |&word: &&str| if word.is_ascii() { name == word } else { name.contains(word) };
        // Short names are one slip away from too many other words.
        let is_mistyped = |&own: &&str| {
            own.is_ascii() && own.len() > 4 && (strsim::osa_distance(own, name) <= 1 || name.contains(own))
        };
        self.similar.iter().any(is_similar) || self.names.iter().any(is_mistyped)
    }
}

/// The names in a table's header row, and which of them is read as each of the [`COLUMNS`].
#[derive(Default)]
pub(super) struct Header {
    pub(super) names: Vec<String>,
    pub(super) places: [Option<usize>; COLUMNS.len()],
}

impl Header {
    pub(super) fn new(names: Vec<String>) -> Self {
        let plain: Vec<_> = names.iter().map(|name| plain(name)).collect();
        let place = |column: &Column| {
            let other = || column.names.iter().find_map(|known| plain.iter().position(|name| name == known));
            names.iter().position(|name| is_own_name(name, column)).or_else(other)
        };
        Self { places: COLUMNS.each_ref().map(place), names }
    }

    /// Whether these names head a table of problems. 局面 is an everyday word, so it needs another known name beside it.
    pub(super) fn is_of_problems(&self) -> bool {
        self.places[SFEN].is_some_and(|place| {
            is_own_name(&self.names[place], &COLUMNS[SFEN]) || self.places.iter().flatten().count() > 1
        })
    }

    /// The own name of a column that the table has twice.
    pub(super) fn doubled(&self) -> Option<&'static str> {
        let is_doubled =
            |column: &&Column| self.names.iter().filter(|name| is_own_name(name, column)).count() > 1;
        COLUMNS[..FIRST_HEADER].iter().find(is_doubled).map(|column| column.names[0])
    }

    /// The names of the columns that look as if they were meant to be read, and are not.
    pub(super) fn unread(&self) -> Vec<Excerpt> {
        let looks_meant = |name: &str| {
            let is_for = |(column, place): (&Column, Option<usize>)| {
                column.names.contains(&name) || place.is_none() && column.resembles(name)
            };
            COLUMNS.iter().zip(self.places).any(is_for)
                || PARTS_OF_POSITION.iter().any(|part| name.contains(part))
        };
        let others = self.names.iter().enumerate().filter(|(place, _)| !self.places.contains(&Some(*place)));
        others.filter(|(_, name)| looks_meant(&plain(name))).map(|(_, name)| name.trim().into()).collect()
    }
}
