//! Naming what happens in a work.
//!
//! Each theme has a test that reads the line and gives its *signs*: the plies at which the theme is, or is if
//! some questions to the search come out right. Most signs ask nothing. The tests that do ask first rule out all
//! that they can by replaying moves, so a work without the theme seldom costs a node.

mod blocks;
mod jamagoma;
mod plain;
mod sign;
mod spotter;
mod uchifuzume;

pub(crate) use spotter::{Spotter, is_whole};
