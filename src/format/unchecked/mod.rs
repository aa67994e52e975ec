//! A record that may be unfinished, as an editor holds it.
//!
//! Its diagram may break a rule, and its moves may not replay. Nothing is dropped for that: a move that
//! cannot be played is kept as text, and becomes a move again once the diagram and the moves before it allow.

mod edit;
mod lines;
mod record;
mod replay;
mod stored;

pub use record::UncheckedRecord;
