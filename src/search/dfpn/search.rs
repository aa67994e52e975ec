//! What one thread works with while it searches one question.

use super::cpu::Cpu;
use super::occupancy::Occupancy;
use super::shared::Shared;
use super::worker::Worker;
use crate::search::estimate::style::{Style, Styles};
use crate::search::table::HashTable;
use crate::search::value::{Bound, Plies};

/// So near the bound, solving a node outright is cheaper than coming back to it.
pub(crate) const FINISH_WITHIN: Plies = 3;
const _: () = assert!(FINISH_WITHIN <= 3, "`estimate_last_evasion` looks only one move ahead");

/// Nodes between two looks at the clock, the table's load and the other threads. The first looks come
/// sooner, so that a small question keeps to its budget and gets help in time.
pub(super) const HEARTBEAT: u64 = 128;
pub(super) const FIRST_HEARTBEAT: u64 = 32;

/// What a search hears at each heartbeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instruction {
    CarryOnAlone,
    CarryOnTogether,
    /// Give up this question. The table is still wanted.
    Yield,
    /// Give up at once.
    Stop,
}

pub(crate) struct Search<'a> {
    pub(crate) table: &'a HashTable,
    pub(crate) occupancy: &'a Occupancy,
    pub(super) styles: &'a Styles,
    pub(crate) worker: &'a mut Worker,
    /// Whether other threads share this question.
    pub(crate) has_company: bool,
    pub(crate) cpu: Cpu,
    pub(super) orders: &'a mut dyn FnMut(&Worker) -> Instruction,
    /// The thread's count of nodes when it began.
    pub(super) started: u64,
    /// How many frames are counted as occupied.
    pub(super) announced: usize,
    pub(super) solved_count: u32,
    /// Unwind until only this many frames are left.
    pub(super) keep_frames: usize,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        Shared { table, occupancy, styles, .. }: &'a Shared,
        worker: &'a mut Worker,
        orders: &'a mut dyn FnMut(&Worker) -> Instruction,
    ) -> Self {
        worker.next_heartbeat = worker.next_heartbeat.min(worker.nodes + FIRST_HEARTBEAT);
        Self {
            started: worker.nodes,
            table,
            occupancy,
            styles,
            worker,
            has_company: false,
            cpu: Cpu::detect(),
            orders,
            announced: 0,
            solved_count: occupancy.solved_count(),
            keep_frames: usize::MAX,
        }
    }

    #[inline(always)]
    pub(crate) fn style<const ATTACK: bool>(&self, bound: Bound) -> &'a Style {
        &self.styles[usize::from(bound.is_refuting())][usize::from(ATTACK)]
    }
}
