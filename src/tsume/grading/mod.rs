//! Judging a solver's answer, whole or partial.

pub(super) mod marking;
mod moves;
mod remarks;
