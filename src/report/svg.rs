//! A diagram as an SVG image, for a notebook or a page that has no viewer.

use super::view::{HELD, KINDS, cell, squares};
use super::words::{Words, say};
use crate::Position;
use crate::shogi::Color;

/// The side of a square, and the board's top left corner.
const SIDE: usize = 32;
const LEFT: usize = 6;
const TOP: usize = 42;
const BOARD: usize = 9 * SIDE;
const FONTS: &str = "'Hiragino Mincho ProN','Yu Mincho','Noto Serif CJK JP',serif";

impl Words {
    /// The board and the hands as an SVG image. It has its own white paper, so it can be read on any background.
    ///
    /// ```
    /// use kanju::report::Words;
    ///
    /// let image = Words::PLAIN.svg(&"4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1".parse()?);
    /// assert!(image.starts_with("<svg") && image.contains("all the rest"));
    /// # Ok::<(), kanju::ParseError>(())
    /// ```
    pub fn svg(self, position: &Position) -> String {
        let (width, height) = (LEFT + BOARD + 22, TOP + BOARD + 30);
        let rules: String = (0..=BOARD)
            .step_by(SIDE)
            .map(|at| format!("M{} {TOP}v{BOARD}M{LEFT} {}h{BOARD}", LEFT + at, TOP + at))
            .collect();
        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}""#
            ),
            format!(r#" role="img" lang="ja" font-family="{FONTS}" font-size="12" text-anchor="middle">"#),
            format!("<title>{position}</title>"),
            format!(
                r#"<rect width="{width}" height="{height}" fill="white"/><path d="{rules}" stroke="black"/>"#
            ),
        ];
        for square in squares() {
            let x = LEFT + cell(square) % 9 * SIDE + SIDE / 2;
            let y = TOP + cell(square) / 9 * SIDE + SIDE / 2;
            if square.rank() == 1 {
                parts.push(format!(r#"<text x="{x}" y="{}">{}</text>"#, TOP - 5, square.file()));
            }
            if square.file() == 1 {
                let rank = self.square(square).pop().unwrap_or_default();
                parts.push(format!(r#"<text x="{}" y="{}">{rank}</text>"#, LEFT + BOARD + 11, y + 4));
            }
            let Some((color, kind)) = position.piece_at(square) else { continue };
            let sign: String = KINDS.iter().filter(|known| known.0 == kind).map(|known| known.1).collect();
            let turn = if color == Color::White { 180 } else { 0 };
            parts.push(format!(
                r#"<text transform="translate({x} {y}) rotate({turn})" y="9" font-size="25">{sign}</text>"#
            ));
        }
        for (color, mark, y) in [(Color::White, '△', 17), (Color::Black, '▲', height - 9)] {
            let hand = format!("{mark}{} {}", say!(self, "view-hand"), hand(self, position, color));
            parts.push(format!(
                r#"<text x="{LEFT}" y="{y}" font-size="14" text-anchor="start">{hand}</text>"#
            ));
        }
        parts.concat() + "</svg>"
    }
}

fn hand(words: Words, position: &Position, color: Color) -> String {
    let hand = position.hand(color);
    if hand.is_empty() {
        return say!(words, "view-no-pieces");
    }
    if position.lone_king() == Some(color) && position.missing_pieces().is_empty() {
        return say!(words, "view-rest");
    }
    let held = KINDS[..HELD].iter().filter_map(|&(kind, sign, _)| match hand.count(kind) {
        0 => None,
        1 => Some(sign.to_string()),
        count => Some(format!("{sign}{count}")),
    });
    held.collect::<Vec<_>>().join(" ")
}
