//! What all search threads share.

use std::sync::atomic::{AtomicBool, AtomicU64};

use super::occupancy::Occupancy;
use crate::search::estimate::network::Network;
use crate::search::estimate::style::Styles;
use crate::search::table::HashTable;

pub(crate) struct Shared {
    pub(crate) table: HashTable,
    pub(crate) occupancy: Occupancy,
    pub(crate) styles: Styles,
    pub(crate) network: &'static Network,
    /// How many of the threads can run at once.
    pub(crate) cores: u64,
    /// The nodes that helpers searched for the current problem.
    pub(crate) nodes: AtomicU64,
    /// Set when the current problem is over.
    pub(crate) stop: AtomicBool,
    /// Set for good when a helper has panicked.
    pub(crate) broken: AtomicBool,
}
