//! What a magazine asks of a submission besides soundness: its tries, and that no piece is needless.

pub(super) mod needless;
pub(super) mod notes;
pub(super) mod tries;
