//! The works that grow out of one random position, of which the best becomes a problem.
//!
//! Each problem has a lineage to itself, so no two are relatives.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::drafter::Drafter;
use super::editor::Editor;
use super::tune;
use crate::shogi::{Move, Square};
use crate::tsume::composing::queue::JudgedDraft;
use crate::tsume::composing::sieve::OtherMove;
use crate::tsume::composing::taste;
use crate::tsume::result::{Status, Variant};

/// A sound work with no needless piece, or a faulty one that is worth mending.
struct Relative {
    work: Variant,
    worth: i32,
    /// Its worth before it was judged. Drafts are compared with this, since they have no tries or blemishes yet.
    promise: i32,
    /// The other moves that rule it out.
    flaws: Vec<OtherMove>,
    /// How many generations have been drawn from it.
    turns: i32,
}

impl Relative {
    /// The one that has most of this is drawn from next, so a dead end gives way to the next best.
    fn claim(&self) -> i32 {
        self.worth - tune("DECAY", 4) * self.turns - tune("FLAW", 6) * self.flaws.len() as i32
    }
}

pub(super) struct Lineage {
    /// Where the king stands in its first positions.
    king: Square,
    members: Vec<Relative>,
    near_miss: Option<Relative>,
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
        lineage.members.push(relative(work, Vec::new(), editor));
        lineage
    }

    /// Begins a generation. Gives the drafts that are to be solved, and the most plies that they may have.
    pub(super) fn unsolved(&mut self, drafter: &mut Drafter, plies: usize) -> (Vec<Variant>, usize) {
        self.stale += 1;
        let Some(parent) = self.members.iter_mut().rev().max_by_key(|it| it.claim()) else {
            let fresh = (0..tune("FRESH", 150)).filter_map(|_| drafter.fresh(self.king));
            return (fresh.collect(), plies.min(tune("SEEDLEN", 5) as usize));
        };
        parent.turns += 1;
        self.bar = parent.promise - tune("SLACK", 3);
        let length = parent.work.line.len();
        let mut drafts: Vec<_> =
            (0..tune("VARIED", 30)).filter_map(|_| drafter.varied(&parent.work)).collect();
        if length < plies {
            let (mut unsolved, solved) =
                drafter.earlier(&parent.work).into_iter().partition(|it| it.line.is_empty());
            self.drafts = solved;
            drafter.dice.keep(&mut unsolved, 4);
            drafts.append(&mut unsolved);
        }
        drafts.retain(|it| self.seen.insert(it.position.id()));
        (drafts, plies.min(length + tune("MORE", 2) as usize))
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
        self.best_of(drafts, self.bar, drafter, editor)
    }

    /// Gives changes of its near miss, the best first, and the flaws that they are to stop.
    pub(super) fn mends(
        &mut self,
        drafter: &mut Drafter,
        editor: &Editor,
    ) -> (Vec<Variant>, Vec<(usize, Move)>) {
        let best = self.members.iter().map(|it| it.promise).max().unwrap_or(i32::MIN);
        self.near_miss.take_if(|it| {
            it.promise <= best.saturating_add(tune("GAIN", 0)) || it.turns >= tune("MENDTURNS", 2)
        });
        let Some(near_miss) = &mut self.near_miss else { return Default::default() };
        near_miss.turns += 1;
        let flaws = near_miss.flaws.clone();
        let mends = (0..tune("MENDS", 40)).filter_map(|_| drafter.mended(&near_miss.work, &flaws)).collect();
        (self.best_of(mends, best, drafter, editor), flaws)
    }

    fn best_of(
        &mut self,
        mut drafts: Vec<Variant>,
        bar: i32,
        drafter: &mut Drafter,
        editor: &Editor,
    ) -> Vec<Variant> {
        // Among equals the order is left to chance.
        drafter.dice.keep(&mut drafts, usize::MAX);
        let with_promise = |mut draft: Variant| {
            taste::appraise(&mut draft, usize::MAX);
            (editor.worth(&draft), draft)
        };
        let mut drafts: Vec<_> = drafts.into_iter().map(with_promise).filter(|it| it.0 >= bar).collect();
        drafts.sort_by_key(|&(promise, _)| Reverse(promise));
        // The same position was seen before it had a line, so this key differs.
        let new = drafts.into_iter().map(|(_, draft)| draft).filter(|it| self.seen.insert(!it.position.id()));
        new.take(tune("JUDGED", 16) as usize).collect()
    }

    /// Takes in a draft that has been judged.
    pub(super) fn learn(&mut self, JudgedDraft { work, flaws, .. }: JudgedDraft, editor: &Editor) {
        let new = relative(work, flaws, editor);
        if new.work.status != Status::Sound {
            if !new.flaws.is_empty() && self.near_miss.as_ref().is_none_or(|old| new.claim() > old.claim()) {
                self.near_miss = Some(new);
            }
        } else if self.members.iter().all(|it| it.work.position != new.work.position) {
            if self.members.iter().all(|it| it.worth < new.worth) {
                self.stale = 0;
            }
            self.members.push(new);
        }
    }

    /// Whether it has gone so long without progress that its effort is better spent on a new one.
    pub(super) fn is_over(&self, plies: usize) -> bool {
        let best = self.members.iter().max_by_key(|it| it.worth);
        let length = best.map_or(0, |it| it.work.line.len());
        self.stale
            >= if length == plies {
                tune("POLISH", 4)
            } else {
                tune("PATIENCE", 2)
                    + best.map_or(0, |it| it.work.merits.score + tune("PATLEN", 7) * length as i32).max(0)
                        / tune("PATDIV", 5)
            }
    }

    /// Its works, the best first.
    pub(super) fn into_works(self, editor: &Editor) -> Vec<Variant> {
        let mut works: Vec<_> = self.members.into_iter().map(|it| it.work).collect();
        works.sort_by_cached_key(|work| Reverse(editor.worth(work)));
        works
    }
}

fn relative(mut work: Variant, flaws: Vec<OtherMove>, editor: &Editor) -> Relative {
    work.new_plies = 0;
    work.changes.clear();
    taste::appraise(&mut work, usize::MAX);
    let mut plain = Variant { findings: Vec::new(), merits: Default::default(), ..work.clone() };
    taste::appraise(&mut plain, usize::MAX);
    Relative { worth: editor.worth(&work), promise: editor.worth(&plain), work, flaws, turns: 0 }
}
