//! The prover: a multithreaded df-pn search over a shared transposition table.
//!
//! Black always attacks here. The prover answers one kind of question, "is there a mate, within
//! this bound?", against every legal defence. Which line to print is decided above it.

mod cpu;
mod crowd;
mod dfpn;
mod entry;
mod estimate;
mod expand;
pub(crate) mod features;
mod guess;
mod hands;
mod killers;
mod loops;
mod memory;
pub(crate) mod network;
mod node;
mod path;
mod prover;
mod quota;
mod select;
pub(crate) mod style;
mod table;
mod team;
mod value;
mod worker;

pub(crate) use path::{Condition, MAX_DEPTH, Reliance};
pub(crate) use prover::{Answer, Prover, Pulse, Session, Supervisor};
pub(crate) use value::{Bound, Plies};
