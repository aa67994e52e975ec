//! The works that grow out of one random position, of which the best becomes a problem.
//!
//! Each problem has a lineage to itself, so that the problems of a set are no relatives.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::drafter::{Drafter, TRIES_FOR_EACH};
use super::editor::Editor;
use crate::shogi::Square;
use crate::tsume::composing::queue::JudgedDraft;
use crate::tsume::composing::sieve::OtherMove;
use crate::tsume::composing::taste;
use crate::tsume::prover::schedule;
use crate::tsume::result::{Merits, Status, Variant};

/// The most plies of a random position. A longer mate nearly always has a cook.
const FIRST_PLIES: usize = 3;
/// How many points a draft may be worse than the work that it comes from. A step aside often opens a way on.
const SLACK: i32 = 4;
/// The points that a work's claim loses each time that it is drawn from.
const WEAR: i32 = 8;
/// The generations that any lineage may go without progress, and that are spent on mending one draft.
const LEAST_PATIENCE: i32 = 2;

/// A sound work with no needless piece, or a faulty one that is worth mending.
struct Relative {
    work: Variant,
    worth: i32,
    /// Its worth before it was judged. Drafts are compared with this, since they have no tries or blemishes yet.
    promise: i32,
    /// How many generations have been drawn from it.
    turns: i32,
}

impl Relative {
    fn new(mut work: Variant, editor: &Editor) -> Self {
        work.changes.clear();
        let mut unjudged = Variant { findings: Vec::new(), merits: Merits::default(), ..work.clone() };
        taste::appraise(&mut unjudged, usize::MAX);
        taste::appraise(&mut work, usize::MAX);
        Self { worth: editor.worth(&work), promise: editor.worth(&unjudged), work, turns: 0 }
    }

    /// The one that has most of this is drawn from next, so a dead end gives way to the next best.
    fn claim(&self) -> i32 {
        self.worth - WEAR * self.turns
    }
}

fn drafts_of_a_sort() -> usize {
    schedule().drafts_of_a_sort as usize
}

pub(super) struct Lineage {
    /// Where the king stands in its first positions.
    king: Square,
    members: Vec<Relative>,
    near_miss: Option<(Relative, OtherMove)>,
    /// The drafts of this generation that have a line.
    drafts: Vec<Variant>,
    /// The positions that it has tried.
    seen: FxHashSet<u64>,
    /// The promise that a draft of this generation must have.
    bar: i32,
    /// The generations since its best member was bettered.
    stale: i32,
}

impl Lineage {
    pub(super) fn new(king: Square) -> Self {
        let seen = FxHashSet::default();
        Self { king, members: Vec::new(), near_miss: None, drafts: Vec::new(), seen, bar: i32::MIN, stale: 0 }
    }

    /// A lineage that goes on from a work of another.
    pub(super) fn from_work(work: Variant, editor: &Editor) -> Self {
        let mut lineage = Self::new(work.position.defending_king());
        lineage.members.push(Relative::new(work, editor));
        lineage
    }

    /// Begins a generation. Gives the drafts that are to be solved, and the most plies that they may have.
    pub(super) fn unsolved(&mut self, drafter: &mut Drafter, plies: usize) -> (Vec<Variant>, usize) {
        self.stale += 1;
        let Some(parent) = self.members.iter_mut().rev().max_by_key(|it| it.claim()) else {
            let fresh = (0..drafts_of_a_sort() * TRIES_FOR_EACH).filter_map(|_| drafter.fresh(self.king));
            return (fresh.collect(), plies.min(FIRST_PLIES));
        };
        parent.turns += 1;
        self.bar = parent.promise - SLACK;
        let length = parent.work.line.len();
        let mut drafts: Vec<_> =
            (0..drafts_of_a_sort()).filter_map(|_| drafter.varied(&parent.work)).collect();
        if length < plies {
            let (mut unsolved, solved) = drafter
                .earlier(&parent.work, drafts_of_a_sort())
                .into_iter()
                .partition(|it| it.line.is_empty());
            self.drafts = solved;
            drafter.dice.keep(&mut unsolved, drafts_of_a_sort() / 4);
            drafts.append(&mut unsolved);
        }
        drafts.retain(|it| self.seen.insert(it.position.id()));
        (drafts, plies.min(length + 2))
    }

    /// Gives the most promising of this generation's drafts, the best first, now that those are `solved` that had no line.
    pub(super) fn promising(
        &mut self,
        solved: Vec<Variant>,
        drafter: &mut Drafter,
        editor: &Editor,
    ) -> Vec<Variant> {
        let mut drafts = std::mem::take(&mut self.drafts);
        drafts.extend(solved.into_iter().filter(|it| drafter.fits(it)));
        drafts.iter_mut().for_each(|draft| taste::appraise(draft, usize::MAX));
        // Within narrow bounds there may be no good start, so now and then any will do.
        if self.members.is_empty() && !drafter.dice.one_in(64) {
            drafts.retain(|draft| editor.is_good_start(draft));
        }
        self.best_of(drafts, self.bar, drafter, editor)
    }

    /// Gives changes of its near miss, the best first, and the flaw that they are to stop.
    pub(super) fn mends(
        &mut self,
        drafter: &mut Drafter,
        editor: &Editor,
    ) -> (Vec<Variant>, Option<OtherMove>) {
        let best = self.members.iter().map(|it| it.promise).max().unwrap_or(i32::MIN);
        self.near_miss.take_if(|(it, _)| it.promise <= best || it.turns >= LEAST_PATIENCE);
        let Some((near_miss, flaw)) = &mut self.near_miss else { return Default::default() };
        near_miss.turns += 1;
        let flaw = *flaw;
        // About half of the changes leave a line that can be played.
        let mut mends: Vec<_> =
            (0..2 * drafts_of_a_sort()).filter_map(|_| drafter.mended(&near_miss.work, flaw)).collect();
        mends.iter_mut().for_each(|mend| taste::appraise(mend, usize::MAX));
        (self.best_of(mends, best, drafter, editor), Some(flaw))
    }

    /// The best of the `drafts` that are new and reach the `bar`.
    fn best_of(
        &mut self,
        mut drafts: Vec<Variant>,
        bar: i32,
        drafter: &mut Drafter,
        editor: &Editor,
    ) -> Vec<Variant> {
        // Among equals the order is left to chance.
        drafter.dice.keep(&mut drafts, usize::MAX);
        let with_promise = |draft: Variant| (editor.worth(&draft), draft);
        let mut drafts: Vec<_> = drafts.into_iter().map(with_promise).filter(|it| it.0 >= bar).collect();
        drafts.sort_by_key(|&(promise, _)| Reverse(promise));
        // The same position was seen before it had a line, so this key differs.
        let new = drafts.into_iter().map(|(_, draft)| draft).filter(|it| self.seen.insert(!it.position.id()));
        new.take(drafts_of_a_sort()).collect()
    }

    /// Takes in a draft that has been judged.
    pub(super) fn learn(&mut self, JudgedDraft { work, flaw, .. }: JudgedDraft, editor: &Editor) {
        let new = Relative::new(work, editor);
        if new.work.status != Status::Sound {
            let is_better = self.near_miss.as_ref().is_none_or(|(old, _)| new.claim() > old.claim());
            if let Some(flaw) = flaw.filter(|_| is_better) {
                self.near_miss = Some((new, flaw));
            }
        } else if self.members.iter().all(|it| it.work.position != new.work.position) {
            if self.members.iter().all(|it| it.worth < new.worth) {
                self.stale = 0;
            }
            self.members.push(new);
        }
    }

    /// Whether it has gone so long without progress that its effort is better spent on a new one.
    pub(super) fn is_over(&self, plies: usize, editor: &Editor) -> bool {
        let best = self.members.iter().max_by_key(|it| it.worth).map(|it| &it.work);
        let unfinished = best.filter(|work| work.line.len() < plies || editor.unmet(work) > 0);
        let appeal = unfinished.map_or(0, |work| editor.appeal(work).max(0));
        self.stale >= LEAST_PATIENCE + appeal / schedule().points_for_patience as i32
    }

    /// Its works, the best first.
    pub(super) fn into_works(self, editor: &Editor) -> Vec<Variant> {
        let mut works: Vec<_> = self.members.into_iter().map(|it| it.work).collect();
        works.sort_by_cached_key(|work| Reverse(editor.worth(work)));
        works
    }
}
