//! What Kanju's own page asks of the library. It is built together with the page, so nothing here is a promise.

mod board;
mod call;
mod languages;
mod play;
mod search;
mod works;

pub use call::{PageCall, answer};
