//! The checks and the squares that a user names in a setting.

use crate::check::Report;
use crate::format::with_ascii_numbers;
use crate::shogi::Square;
use crate::{Move, Notation, Work};

use super::error::Error;

/// Reads squares, of which one text may hold several.
pub(super) fn squares(texts: &[String]) -> Result<Vec<Square>, Error> {
    let names = texts.iter().flat_map(|text| text.split([' ', ',', '、', '　']));
    names.filter(|name| !name.is_empty()).map(square).collect()
}

/// Reads a square as any notation has it: `2c`, `23` or `２三`.
fn square(text: &str) -> Result<Square, Error> {
    let number = |c: char| {
        let rows = ["123456789", "abcdefghi", "１２３４５６７８９", "一二三四五六七八九"];
        rows.iter().find_map(|row| row.chars().position(|it| it == c)).map(|at| at as u8 + 1)
    };
    match text.chars().map(number).collect::<Vec<_>>()[..] {
        [Some(file), Some(rank)] if !text.starts_with(|c: char| c.is_ascii_alphabetic()) => {
            Square::new(file, rank)
        }
        _ => None,
    }
    .ok_or_else(|| Error::NoSuchSquare(text.to_owned()))
}

/// Reads `PLY:MOVE`. A notation other than USI needs the recorded solution, which gives the position.
pub(super) fn check(work: &Work, text: &str) -> Result<(usize, Move), Error> {
    let read = || {
        let (ply, written) = text.split_once([':', '：'])?;
        let ply: usize = with_ascii_numbers(ply).trim().parse().ok().filter(|&ply| ply > 0)?;
        let solution = &work.claims.solution;
        if solution.is_empty() {
            return Some((ply, written.trim().parse().ok()?));
        }
        let before = solution.get(..ply - 1)?;
        let (moves, error) = work.problem.position().read_moves(&format!(
            "{} {written}",
            Notation::Usi.write(work.problem.position(), before).join(" ")
        ));
        let mv = *moves.get(ply - 1).filter(|_| error.is_none() && moves.len() == ply)?;
        is_other_check(work, solution, ply, mv).then_some((ply, mv))
    };
    read().ok_or_else(|| Error::NoSuchCheck(text.to_owned()))
}

fn is_other_check(work: &Work, main: &[Move], ply: usize, mv: Move) -> bool {
    let Some((before, [own, ..])) = main.split_at_checked(ply - 1) else { return false };
    let mut position = work.problem.position().after_legal(before);
    position.turn() == work.problem.attacker()
        && *own != mv
        && position.play(mv).is_ok()
        && position.in_check()
}

/// Whether a check that was named is none on the line that was checked.
pub(super) fn is_stray(work: &Work, report: &Report, (ply, mv): (usize, Move)) -> bool {
    report.main_line.reaches_mate() && !is_other_check(work, &report.main_line, ply, mv)
}
