//! A multithreaded df-pn search over a shared transposition table.
//!
//! Black always attacks here. The search answers one kind of question, "is there a mate, within
//! this bound?", against every legal defence. Which line to print is decided above it.

mod dfpn;
mod engine;
pub(crate) mod estimate;
mod guide;
mod hands;
mod reliance;
mod repetition;
mod simulation;
mod table;
mod threads;
mod value;

pub(crate) use dfpn::FINISH_WITHIN;
pub(crate) use engine::{SearchEngine, SearchResult, SearchState, Session};
pub(crate) use guide::Guide;
pub(crate) use reliance::Reliance;
pub(crate) use repetition::path::{Condition, MAX_DEPTH, Path};
pub(crate) use threads::job::Question;
pub(crate) use value::{Bound, Plies, Proof};
