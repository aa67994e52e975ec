//! Scanning a game, and making problems of its mates.

use crate::Solver;
use crate::scan::{ScanOptions, ScannedPosition};
use crate::solve::Progress;
use crate::work::WorkError;

use super::defaults::COMPOSING;
use super::outcome::{Outcome, ScannedGame};

pub(super) fn run(
    solver: &mut Solver,
    game: &ScannedGame,
    options: &ScanOptions,
    mut report: impl FnMut(&Progress),
) -> Outcome {
    let (before, moves) = game.record.moves.split_at(game.first_ply);
    let start = game.record.position.after_line(before);
    let mut positions =
        match solver.scan_with_progress(&start, moves, options, game.scanning.unique, &mut report) {
            Ok(positions) => positions,
            Err(error) => return Outcome::Invalid(WorkError::from(error).into()),
        };
    positions.iter_mut().for_each(|scanned| scanned.ply += game.first_ply);
    let mut composing = options.clone();
    let limits = &mut composing.common;
    limits.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(COMPOSING.into()));
    limits.time =
        limits.time.map(|time| if limits.nodes.is_some() { time } else { time.saturating_mul(COMPOSING) });
    let attacks = if game.scanning.compose { attacks(&positions) } else { Vec::new() };
    let compose = |scanned: &ScannedPosition| {
        (scanned.ply, solver.compose_with_progress(scanned, game.scanning.lengths(), &composing, &mut report))
    };
    let composed = attacks.into_iter().map(compose).collect();
    Outcome::Scanned(ScannedGame { positions, composed, ..game.clone() })
}

/// The longest mate of each attack: a run of one side's turns that all have one.
fn attacks(positions: &[ScannedPosition]) -> Vec<&ScannedPosition> {
    let mut mates: Vec<_> = positions.iter().filter(|scanned| scanned.solution.line.reaches_mate()).collect();
    mates.sort_by_key(|scanned| (scanned.ply % 2, scanned.ply));
    let runs = mates.chunk_by(|one, next| one.ply + 2 == next.ply);
    let longest = runs.filter_map(|run| run.iter().rev().max_by_key(|scanned| scanned.solution.line.len()));
    let mut attacks: Vec<_> = longest.copied().collect();
    attacks.sort_by_key(|scanned| scanned.ply);
    attacks
}
