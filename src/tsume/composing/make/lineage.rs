//! The works that grow out of one random position, of which the best becomes a problem.
//!
//! Each problem has a lineage to itself, so that the problems of a set are no relatives.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::drafter::{Drafter, LeadIn};
use super::editor::Editor;
use crate::shogi::Square;
use crate::tsume::composing::changes::unjudged;
use crate::tsume::composing::queue::{JudgedDraft, TrialQueue};
use crate::tsume::composing::sieve::OtherMove;
use crate::tsume::composing::taste;
use crate::tsume::composing::trial::{Aim, Given};
use crate::tsume::line::Finder;
use crate::tsume::prover::{Budgeted, Flow, schedule};
use crate::tsume::result::{Status, Variant};

/// How many points a draft may be worse than the work that it comes from. A step aside often opens a way on.
const SLACK: i32 = 4;
/// The points that a work's claim loses each time that it is drawn from.
const WEAR: i32 = 16;
/// The generations that any lineage may go without progress, and that are spent on mending one draft.
const LEAST_PATIENCE: i32 = 2;
/// The most faulty drafts that wait to be mended.
const MOST_NEAR_MISSES: usize = 8;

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
        let mut draft = unjudged(work.position.clone(), work.line.clone());
        taste::appraise_draft(&mut draft);
        taste::appraise(&mut work, usize::MAX);
        Self { worth: editor.worth(&work), promise: editor.worth(&draft), work, turns: 0 }
    }

    /// The one that has most of this is drawn from next, so a dead end gives way to the next best.
    fn claim(&self) -> i32 {
        self.worth - WEAR * self.turns
    }
}

fn drafts_of_a_sort() -> usize {
    schedule().drafts_of_a_sort as usize
}

/// Gives the drafts in `queue` their rounds, and drops those that are still open then.
fn judged(mut queue: TrialQueue, finder: &mut Finder, given: &Given) -> Flow<Vec<JudgedDraft>> {
    while queue.work_alone(finder, given, schedule().draft_allowance)? {}
    Ok(queue.drafts)
}

/// Those of the `drafts` that have a mate of at most so many `plies`, each with its line.
fn solved(drafts: Vec<Variant>, plies: usize, finder: &mut Finder, given: &Given) -> Flow<Vec<Variant>> {
    let mut queue = TrialQueue::default();
    queue.add_drafts(Aim::Line(plies), drafts, None);
    Ok(judged(queue, finder, given)?.into_iter().map(|draft| draft.work).collect())
}

pub(super) struct Lineage {
    /// Where the king stands in its first positions.
    king: Option<Square>,
    members: Vec<Relative>,
    near_misses: Vec<(Relative, OtherMove)>,
    /// The positions that it has tried to solve, and those that it has had judged.
    solved: FxHashSet<u64>,
    judged: FxHashSet<u64>,
    /// The generations since its best member was bettered.
    stale: i32,
}

impl Lineage {
    /// It begins with a work of another lineage, or with nothing.
    pub(super) fn new(start: Option<&Variant>, drafter: &mut Drafter, editor: &Editor) -> Self {
        Self {
            king: drafter.king(),
            members: Vec::from_iter(start.map(|work| Relative::new(work.clone(), editor))),
            near_misses: Vec::new(),
            solved: FxHashSet::default(),
            judged: FxHashSet::default(),
            stale: 0,
        }
    }

    /// Draws up drafts from one of its works and from a near miss, and has the most promising judged.
    pub(super) fn generation(
        &mut self,
        finder: &mut Finder,
        given: &Given,
        drafter: &mut Drafter,
        editor: &Editor,
    ) -> Flow<()> {
        // Drawing up drafts takes time too, and within impossible bounds it is all that does.
        finder.prover().count(4 * schedule().drafts_of_a_sort);
        finder.prover().tick()?;
        self.stale += 1;
        let (drafts, promise) = match self.members.iter_mut().rev().max_by_key(|it| it.claim()) {
            None => (self.first_drafts(finder, given, drafter, editor)?, i32::MIN / 2),
            Some(parent) => {
                parent.turns += 1;
                let (work, promise) = (parent.work.clone(), parent.promise);
                (self.offspring(&work, finder, given, drafter, editor)?, promise)
            }
        };
        let mut queue = TrialQueue::default();
        queue.add_drafts(Aim::Draft, self.best_of(drafts, promise - SLACK, drafter, editor), None);
        if let Some((mends, flaw)) = self.mends(promise, drafter) {
            queue.add_drafts(Aim::Draft, self.best_of(mends, promise, drafter, editor), Some(flaw));
        }
        judged(queue, finder, given)?.into_iter().for_each(|draft| self.learn(draft, editor));
        Ok(())
    }

    /// Random positions with a mate in 1. Where themes are asked for, they are mostly those with the themes and a
    /// mate in 1 or 3, since taking moves back seldom leads to some themes.
    fn first_drafts(
        &self,
        finder: &mut Finder,
        given: &Given,
        drafter: &mut Drafter,
        editor: &Editor,
    ) -> Flow<Vec<Variant>> {
        let seeks_themes = editor.wants_themes() && !drafter.dice.one_in(8);
        let plies = if seeks_themes && drafter.dice.one_in(2) { editor.plies().min(3) } else { 1 };
        let times = if seeks_themes { 24 } else { 3 };
        let fresh = (0..times * drafts_of_a_sort()).filter_map(|_| drafter.fresh(self.king?)).collect();
        let mut drafts = solved(fresh, plies, finder, given)?;
        drafts.retain(|draft| !seeks_themes || editor.unmet(draft) == 0 || editor.is_on_the_way(draft));
        Ok(drafts)
    }

    /// The drafts that come of changing `parent`, or of putting two plies before it.
    fn offspring(
        &mut self,
        parent: &Variant,
        finder: &mut Finder,
        given: &Given,
        drafter: &mut Drafter,
        editor: &Editor,
    ) -> Flow<Vec<Variant>> {
        let plies = editor.plies().min(parent.line.len() + 2);
        let mut unsolved: Vec<_> =
            (0..drafts_of_a_sort() / 2).filter_map(|_| drafter.varied(parent)).collect();
        let mut drafts = Vec::new();
        if plies > parent.line.len() {
            let mut lead_ins = drafter.lead_ins(parent, drafts_of_a_sort());
            lead_ins.retain(|it| !self.judged.contains(&it.position.id()));
            drafter.dice.keep(&mut lead_ins, usize::MAX);
            let (doubtful, mut plain): (Vec<_>, Vec<_>) = lead_ins.into_iter().partition(|it| it.is_doubtful);
            let times = if editor.unmet(parent) > 0 { 8 } else { 1 };
            let doubtful = doubtful.into_iter().take(times * drafts_of_a_sort() / 4);
            unsolved.extend(doubtful.map(|it| unjudged(it.position, Vec::new())));
            // There are hundreds, so most are turned down by their two plies alone, or by the themes.
            plain.sort_by_cached_key(|it| {
                (editor.minds_themes().then(|| editor.shortfall(&it.before(parent))), it.dullness())
            });
            let mut plain = plain.into_iter();
            drafts.extend(plain.by_ref().take(drafts_of_a_sort() / 2).map(|it| it.before(parent)));
            // A check that is not taken leaves one more piece near the king, so there is often a new line.
            let untaken = plain.filter(LeadIn::is_without_capture).take(2 * drafts_of_a_sort());
            unsolved.extend(untaken.map(|it| unjudged(it.position, Vec::new())));
        }
        unsolved.retain(|it| self.solved.insert(it.position.id()));
        // The line is sound with the parent's pieces, so one more would only be taken off again.
        let is_padded = |it: &Variant| {
            it.line == parent.line && it.position.occupied().len() > parent.position.occupied().len()
        };
        drafts.extend(solved(unsolved, plies, finder, given)?.into_iter().filter(|it| !is_padded(it)));
        Ok(drafts)
    }

    /// Changes of its best near miss, if that has more than this `promise`, and the flaw that they are to stop.
    fn mends(&mut self, promise: i32, drafter: &mut Drafter) -> Option<(Vec<Variant>, OtherMove)> {
        self.near_misses.retain(|(it, _)| it.promise > promise && it.turns < LEAST_PATIENCE);
        self.near_misses.sort_by_key(|(it, _)| Reverse(it.claim()));
        self.near_misses.truncate(MOST_NEAR_MISSES);
        let (near_miss, flaw) = self.near_misses.first_mut()?;
        near_miss.turns += 1;
        // About half of the changes leave a line that can be played.
        let mends = (0..2 * drafts_of_a_sort()).filter_map(|_| drafter.mended(&near_miss.work, *flaw));
        Some((mends.collect(), *flaw))
    }

    /// The best of the `drafts` that are new, keep to the bounds and reach the `bar`.
    fn best_of(
        &mut self,
        mut drafts: Vec<Variant>,
        bar: i32,
        drafter: &mut Drafter,
        editor: &Editor,
    ) -> Vec<Variant> {
        drafts.retain(|it| drafter.is_within_bounds(&it.position, &it.line));
        drafts.iter_mut().for_each(taste::appraise_draft);
        // Among equals the order is left to chance.
        drafter.dice.keep(&mut drafts, usize::MAX);
        let with_promise = |draft: Variant| (editor.worth(&draft), draft);
        let mut drafts: Vec<_> = drafts.into_iter().map(with_promise).filter(|it| it.0 >= bar).collect();
        drafts.sort_by_key(|&(promise, _)| Reverse(promise));
        let new =
            drafts.into_iter().map(|(_, draft)| draft).filter(|it| self.judged.insert(it.position.id()));
        new.take(drafts_of_a_sort()).collect()
    }

    /// Takes in a draft that has been judged.
    fn learn(&mut self, JudgedDraft { work, flaw }: JudgedDraft, editor: &Editor) {
        let new = Relative::new(work, editor);
        if new.work.status != Status::Sound {
            self.near_misses.extend(flaw.map(|flaw| (new, flaw)));
        } else if self.members.iter().all(|it| it.work.position != new.work.position) {
            if self.members.iter().all(|it| it.worth < new.worth) {
                self.stale = 0;
            }
            self.members.push(new);
        }
    }

    /// Whether it has gone so long without progress that its effort is better spent on a new one.
    pub(super) fn is_over(&self, editor: &Editor) -> bool {
        let patience = match self.members.iter().max_by_key(|it| it.worth).map(|it| &it.work) {
            None => 0,
            Some(best) if best.line.len() == editor.plies() && editor.unmet(best) == 0 => {
                schedule().generations_to_polish as i32
            }
            // Each two plies take two to three times as long to reach, so a long work is worth far more patience.
            Some(best) => editor.appeal(best).max(0).pow(2) / schedule().points_for_patience.pow(2) as i32,
        };
        self.stale >= LEAST_PATIENCE + patience
    }

    /// Whether one of its works may be a problem, or the start of another lineage.
    pub(super) fn has_offer(&self, editor: &Editor) -> bool {
        self.members.iter().any(|it| editor.admits(&it.work) || editor.has_themes(&it.work))
    }

    pub(super) fn into_works(self) -> Vec<Variant> {
        self.members.into_iter().map(|it| it.work).collect()
    }
}
