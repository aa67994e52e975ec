//! The blocks on a main line whose kind is free, which a composer writes as `65合`.
//!
//! That name stands for every block on the square. So it is given only if each of them is proved to last as long,
//! and is mated by moves that are written just as the main line's are.

use crate::Move;
use crate::report::names;
use crate::report::sheet::Sheet;
use crate::solve::{Line, Variation};

pub(super) struct FreeBlock {
    pub(super) ply: usize,
    /// What the main line calls it.
    pub(super) name: String,
    /// The other blocks that this name stands for.
    pub(super) others: Vec<Move>,
}

/// The last such block of `main`, whose variations are `tree`. The moves after it were compared for each kind
/// of this one block, and not for each pair of kinds, so an earlier one keeps its piece.
pub(super) fn find(sheet: &Sheet, main: &Line, tree: &[Variation]) -> Option<FreeBlock> {
    tree.chunk_by(|one, next| one.ply == next.ply).rev().find_map(|variations| at(sheet, main, variations))
}

/// `variations` are those of one ply.
fn at(sheet: &Sheet, main: &Line, variations: &[Variation]) -> Option<FreeBlock> {
    let ply = variations[0].ply;
    let played = *main.get(ply - 1)?;
    let position = sheet.start.after_legal(&main[..ply - 1]);
    if !position.is_block(played) || !main.is_bounded() {
        return None;
    }
    let alike = variations.iter().filter(|it| it.line[0].to() == played.to() && goes_alike(sheet, main, it));
    let blocks: Vec<_> = std::iter::once(played).chain(alike.map(|it| it.line[0])).collect();
    let drops: Vec<_> = blocks.iter().copied().filter(|block| block.is_drop()).collect();
    [blocks, drops].into_iter().filter(|it| it.len() > 1 && it[0] == played).find_map(|blocks| {
        let mut names = names::defences(sheet.words, &position, &blocks, &[], |_| String::new());
        (names.len() == 1).then(|| FreeBlock { ply, name: names.remove(0), others: blocks[1..].to_vec() })
    })
}

/// Whether the rest of the main line is as true after the defence of `variation`.
fn goes_alike(sheet: &Sheet, main: &Line, variation: &Variation) -> bool {
    let (before, rest) = (&main[..variation.ply - 1], &main[variation.ply..]);
    let line = [&[variation.line[0]], rest].concat();
    let Ok(end) = sheet.start.after_legal(before).played(&line) else { return false };
    let last = line.len() - 1;
    // The variation may end with another mate in 1. The main line's last move then has to leave no reply at all.
    let is_same = variation.line.len() == line.len()
        && variation.line[..last] == line[..last]
        && (variation.line[last] == line[last] || end.in_check() && end.legal_moves().is_empty());
    let written = |moves: &[Move]| sheet.words.moves(&sheet.start, before, moves).split_off(1);
    is_same
        && variation.line.is_best()
        && Some(end.hand(!end.turn())) == main.leftover()
        && written(&line) == written(&main[before.len()..])
}
