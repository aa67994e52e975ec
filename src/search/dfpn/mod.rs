//! The depth-first proof-number search, as one thread runs it.
//!
//! `visit`, `expand`, `leaf` and `cpu` are the parts of one recursive function, so they refer to
//! each other. Most are inlined into it, so that each instruction set gets a copy. WebAssembly
//! has only one set, and browsers give it so little stack that the recursion must stay small.

mod cpu;
mod expand;
mod leaf;
mod node;
mod select;
mod shared;
mod visit;
mod worker;

pub(super) use shared::Shared;
pub(super) use visit::{Order, Search};
pub(super) use worker::Worker;
