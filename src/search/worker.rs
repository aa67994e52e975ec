//! What one search thread keeps to itself.

use super::crowd::Seat;
use super::estimate::Recent;
use super::killers::Killers;
use super::loops::Loops;
use super::path::{MAX_DEPTH, Path};
use super::select::Child;
use super::value::Bound;
use crate::shogi::{Hand, Move, MoveList};

/// One thread's own memory. It is allocated once, not while searching.
pub(super) struct Worker {
    pub(super) path: Path,
    pub(super) loops: Loops,
    pub(super) killers: Killers,
    pub(super) estimates: Recent,
    /// The open children of every node on the path, deepest last.
    pub(super) children: Vec<Child>,
    pub(super) moves: MoveList,
    /// The nodes that this search has descended from, shallowest first.
    pub(super) frames: Vec<Frame>,
    pub(super) nodes: u64,
    /// Table slots filled since the last heartbeat.
    pub(super) filled: usize,
}

/// What a heartbeat needs to know about a node on the path.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) key: u64,
    pub(super) hand: Hand,
    pub(super) bound: Bound,
    pub(super) seat: Seat,
    /// The move being searched.
    pub(super) mv: Move,
}

impl Worker {
    pub(super) fn new() -> Self {
        Self {
            path: Path::new(),
            loops: Loops::new(),
            killers: Killers::new(),
            estimates: Recent::new(),
            children: Vec::with_capacity(MAX_DEPTH * 32),
            moves: MoveList::new(),
            frames: Vec::with_capacity(MAX_DEPTH),
            nodes: 0,
            filled: 0,
        }
    }

    /// Prepares for a new problem.
    pub(super) fn renew(&mut self) {
        self.path.renew();
        self.loops.renew();
        self.killers.renew();
        self.estimates.renew();
        self.children.clear();
        self.frames.clear();
        (self.nodes, self.filled) = (0, 0);
    }
}
