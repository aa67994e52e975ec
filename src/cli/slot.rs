//! A place for a solver, which is made when it is first needed and replaced if it breaks down.

use std::panic::{AssertUnwindSafe, catch_unwind};

use kanju::Solver;

use super::exit::complain;
use crate::report::outcome::Outcome;
use crate::report::words::{Trouble, Words, say};

/// A solver, with a word on stderr if its table is smaller than was asked.
pub fn solver(hash_mb: usize, threads: usize, words: Words) -> Result<Solver, Trouble> {
    let solver = Solver::new(hash_mb, threads)
        .map_err(|error| Trouble::new(move |words| say!(words, "error-set-up", error = words.io(&error))))?;
    if solver.hash_mb() < hash_mb {
        complain(&say!(words, "error-small-table", wanted = hash_mb, granted = solver.hash_mb()));
    }
    Ok(solver)
}

/// The solver, and the megabytes and threads that were asked of it.
#[derive(Default)]
pub struct Slot(Option<(Solver, (usize, usize))>);

impl Slot {
    pub fn with<T>(
        &mut self,
        size: (usize, usize),
        words: Words,
        work: impl FnOnce(&mut Solver) -> T,
    ) -> Result<T, Trouble> {
        let kept = self.0.take().filter(|(_, asked)| *asked == size);
        let mut solver = kept.map_or_else(|| solver(size.0, size.1, words), |(solver, _)| Ok(solver))?;
        let result = catch_unwind(AssertUnwindSafe(|| work(&mut solver)))
            .map_err(|_| Trouble::plain("error-search"))?;
        self.0 = Some((solver, size));
        Ok(result)
    }
}

/// The outcome, unless the independent checker has rejected it.
pub fn trusted(outcome: Outcome) -> Outcome {
    let solutions: Vec<_> = match &outcome {
        Outcome::Scanned(game) => game.chances.iter().map(|chance| &chance.solution).collect(),
        _ => outcome.solution().into_iter().collect(),
    };
    match solutions.iter().any(|solution| solution.verified == Some(false)) {
        true => Outcome::Failed(outcome.work().cloned(), Trouble::plain("error-checker")),
        false => outcome,
    }
}
