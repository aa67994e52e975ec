//! The USI front end, the same code on a terminal and in a browser.
//!
//! The client's lines go into a `queue` as they come, and there `stop` and the like act at once. The `dialogue`
//! takes the other commands out in order, and has the `engine` obey them.

pub mod command;
pub mod dialogue;
mod engine;
mod options;
pub mod output;
pub mod queue;
