//! What Kanju's own page asks of the library. It is built together with the page, so nothing here is a promise.
//!
//! The page holds each work as an [`UncheckedRecord`](crate::format::UncheckedRecord) in JSON. It sends that
//! with every call, and knows no rule of shogi or of any file format itself.

mod board;
mod call;
mod earlier;
mod edit;
mod examine;
mod files;
mod languages;
mod manuscript;
mod play;
mod proved;
mod search;
mod themes;

#[cfg(feature = "schema")]
pub use call::PageOutput;
pub use call::{PageCall, answer};
