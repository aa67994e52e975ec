//! The depth-first proof-number search, as one thread runs it.
//!
//! `visit`, `expand` and `leaf` are the parts of one recursive function, as methods of `Search`.
//! Most are inlined into it, so that each instruction set gets a copy. WebAssembly
//! has only one set, and browsers give it so little stack that the recursion must stay small.

mod cpu;
mod expand;
mod leaf;
mod node;
mod occupancy;
mod search;
mod select;
mod shared;
mod visit;
mod worker;

pub(super) use occupancy::Occupancy;
pub(crate) use search::FINISH_WITHIN;
pub(super) use search::{Instruction, Search};
pub(super) use shared::Shared;
pub(super) use worker::Worker;
