//! What one search thread keeps to itself.

use super::occupancy::NodeId;
use super::select::Child;
use crate::search::estimate::cache::EvaluationCache;
use crate::search::estimate::evaluate::Evaluator;
use crate::search::estimate::history::History;
use crate::search::estimate::killers::Killers;
use crate::search::estimate::network::Network;
use crate::search::repetition::loops::Loops;
use crate::search::repetition::path::{MAX_DEPTH, Path};
use crate::search::value::Bound;
use crate::shogi::{Hand, Move, MoveList};

/// One thread's own memory. It is allocated once, not while searching.
pub(crate) struct Worker {
    pub(crate) path: Path,
    pub(crate) loops: Loops,
    pub(crate) killers: Killers,
    pub(crate) history: History,
    pub(crate) evaluator: Evaluator,
    pub(crate) estimates: EvaluationCache,
    /// The open children of every node on the path, deepest last.
    pub(crate) children: Vec<Child>,
    pub(crate) moves: MoveList,
    /// The nodes that this search has descended from, shallowest first.
    pub(crate) frames: Vec<PathFrame>,
    /// Whether it raises a check's proof number by the nodes spent on it while other threads search the same
    /// question. Half of the helpers do, so they move on to other checks sooner than the rest.
    pub(crate) is_wary: bool,
    pub(crate) nodes: u64,
    /// The count of nodes at which the next heartbeat is due. It is kept from one question to the next, so
    /// that a run of tiny questions still looks at the clock.
    pub(crate) next_heartbeat: u64,
    /// Table slots filled since the last heartbeat.
    pub(crate) filled: usize,
    /// Every visit as it ended, while the network is being trained.
    #[cfg(feature = "fit")]
    pub(in crate::search) journal: Option<Vec<JournalEntry>>,
}

/// A visit's position, bound and result, and the move that decided it.
#[cfg(feature = "fit")]
type JournalEntry = (crate::shogi::Position, Bound, crate::search::value::Value, Option<Move>);

/// What a heartbeat needs to know about a node on the path.
#[derive(Clone, Copy)]
pub(crate) struct PathFrame {
    pub(crate) key: u64,
    pub(crate) hand: Hand,
    pub(crate) bound: Bound,
    pub(crate) id: NodeId,
    /// The move being searched.
    pub(crate) mv: Move,
}

impl Worker {
    pub(crate) fn new(network: &'static Network) -> Self {
        Self {
            path: Path::new(),
            loops: Loops::new(),
            killers: Killers::new(),
            history: History::new(),
            evaluator: Evaluator::new(network),
            estimates: EvaluationCache::new(),
            children: Vec::with_capacity(MAX_DEPTH * 32),
            moves: MoveList::new(),
            frames: Vec::with_capacity(MAX_DEPTH),
            is_wary: false,
            nodes: 0,
            next_heartbeat: u64::MAX,
            filled: 0,
            #[cfg(feature = "fit")]
            journal: None,
        }
    }

    /// Prepares for a new problem.
    pub(crate) fn renew(&mut self) {
        self.path.truncate(0);
        self.loops.renew();
        self.killers.renew();
        self.history.renew();
        self.estimates.renew();
        self.children.clear();
        self.frames.clear();
        self.nodes = 0;
        self.next_heartbeat = u64::MAX;
        self.filled = 0;
    }
}
