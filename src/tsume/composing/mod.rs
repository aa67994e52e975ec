//! Making works: from a given one, from a game, or from nothing.
//!
//! One mechanism serves every command. `changes` makes positions on which the intended line can be
//! played, a `trial` judges each with the survey of a check, and the `workshop` hands the trials to
//! the threads and deepens the undecided ones best first. `taste` says which are the better works.

mod changes;
pub(super) mod extend;
pub(super) mod make;
mod needless;
pub(super) mod puzzle;
mod queue;
pub(super) mod rank;
pub(super) mod repair;
mod sieve;
mod spare;
mod stands;
mod taste;
mod trial;
mod trim;
mod whole;
pub(super) mod workshop;
