//! The depth-first proof-number search, as one thread runs it.
//!
//! `visit`, `expand`, `leaf` and `cpu` are the parts of one recursive function, so they refer to
//! each other.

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
