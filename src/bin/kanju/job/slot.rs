//! A place for a solver, which is made when it is first needed and replaced if it breaks down.

use std::panic::{AssertUnwindSafe, catch_unwind};

use kanju::Solver;

use super::error::Error;

/// What a solver is asked to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub hash_mb: usize,
    pub threads: usize,
}

pub struct Slot {
    solver: Option<(Solver, Size)>,
    /// Hears of a table that is smaller than was asked.
    warn: Box<dyn Fn(Error) + Send>,
}

impl Slot {
    pub fn new(warn: impl Fn(Error) + Send + 'static) -> Self {
        Self { solver: None, warn: Box::new(warn) }
    }

    pub fn with<T>(&mut self, size: Size, work: impl FnOnce(&mut Solver) -> T) -> Result<T, Error> {
        let mut solver = match self.solver.take().filter(|(_, asked)| *asked == size) {
            Some((solver, _)) => solver,
            None => self.new_solver(size)?,
        };
        let result = catch_unwind(AssertUnwindSafe(|| work(&mut solver))).map_err(|_| Error::SearchFailed)?;
        self.solver = Some((solver, size));
        Ok(result)
    }

    fn new_solver(&self, size: Size) -> Result<Solver, Error> {
        log::debug!("a solver with {size:?}");
        let solver = Solver::new(size.hash_mb, size.threads).map_err(Error::SetUp)?;
        if solver.hash_mb() < size.hash_mb {
            (self.warn)(Error::SmallTable { wanted: size.hash_mb, granted: solver.hash_mb() });
        }
        Ok(solver)
    }
}
