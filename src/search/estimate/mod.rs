//! What orders the search: first proof and disproof numbers for positions not yet searched.
//! Nothing here can change a result.

pub(super) mod cache;
pub(crate) mod evaluate;
pub(crate) mod features;
pub(super) mod history;
pub(super) mod killers;
pub(crate) mod network;
pub(crate) mod style;
