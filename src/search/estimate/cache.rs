//! A thread's recent evaluations.

use super::network::Evaluation;

const REMEMBERED: usize = 1 << 13;

/// Nodes are expanded again and again, and most of their children
/// are never visited, so never get into the table.
pub(crate) struct EvaluationCache {
    entries: Box<[(u32, Evaluation)]>,
    salt: u32,
}

impl EvaluationCache {
    pub(crate) fn new() -> Self {
        Self { entries: vec![(0, Evaluation { mate: 0, resistance: 0 }); REMEMBERED].into(), salt: 0 }
    }

    /// Forgets everything: a check that was no mate in 1 may be one with other material.
    pub(crate) fn renew(&mut self) {
        self.salt = self.salt.wrapping_add(1);
    }

    #[inline(always)]
    fn place(&self, id: u64) -> (usize, u32) {
        let hash = id.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((hash >> 48) as usize % REMEMBERED, (hash >> 16) as u32 ^ self.salt)
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: u64) -> Option<Evaluation> {
        let (index, tag) = self.place(id);
        let (stored, evaluation) = self.entries[index];
        (stored == tag).then_some(evaluation)
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, id: u64, evaluation: Evaluation) -> Evaluation {
        let (index, tag) = self.place(id);
        self.entries[index] = (tag, evaluation);
        evaluation
    }
}
