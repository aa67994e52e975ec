//! The search within limits.
//!
//! No one question may hold up the rest, so each gets a budget of nodes and may come back open.
//! A pass is repeated in rounds of growing budgets until nothing that it needs is open. The table
//! keeps the work of earlier rounds.

mod agenda;
mod budgeted;
mod questions;
mod schedule;
mod watch;

pub(crate) use budgeted::Budgeted;
pub(crate) use questions::{Flow, Halt, Prover};
pub(crate) use schedule::{Schedule, schedule};
pub(crate) use watch::{Pace, Watch};
