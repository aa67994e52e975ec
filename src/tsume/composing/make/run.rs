//! The generations of a run, and when it ends.

use super::drafter::Drafter;
use super::editor::Editor;
use super::lineage::Lineage;
use super::tune;
use crate::shogi::{Color, Kind, Setup, Square};
use crate::tsume::composing::rank;
use crate::tsume::composing::spare::with_rest_for_defender;
use crate::tsume::composing::trial::{Aim, Given};
use crate::tsume::composing::workshop::Workshop;
use crate::tsume::form::KnownWorks;
use crate::tsume::options::MakeOptions;
use crate::tsume::prover::schedule;
use crate::tsume::result::{Event, ProblemSet, Statistics, Variant};

/// The most lineages for each thread. A generation ends with its slowest trial, so several keep the threads busy.
const LINEAGES_EACH: usize = 8;
/// The most works that are kept for having the themes that were asked for.
const MOST_STOCK: usize = 64;

struct Maker<'m, 'w> {
    workshop: Workshop<'w>,
    options: &'m MakeOptions,
    drafter: Drafter<'m>,
    editor: Editor<'m>,
    lineages: Vec<Lineage>,
    /// Works with the themes that were asked for. New lineages may go on from them, since such themes can be rare.
    stock: Vec<Variant>,
    /// The worth that a problem must have. It falls with each one that is turned down, and rises with each that is taken.
    bar: i32,
}

/// `known` are the works that the problems must not be like.
pub(in crate::tsume) fn make(workshop: Workshop, options: &MakeOptions, known: KnownWorks) -> ProblemSet {
    let mut maker = Maker {
        workshop,
        options,
        drafter: Drafter::new(options),
        editor: Editor::new(options, known),
        lineages: Vec::new(),
        stock: Vec::new(),
        bar: tune("BAR0", -15) + tune("BAR1", 4) * options.plies as i32,
    };
    maker.run();
    let Maker { workshop, editor, .. } = maker;
    let mut problems = editor.problems;
    rank::sort(&mut problems);
    let statistics = Statistics { was_limited: problems.len() < options.count, ..workshop.statistics() };
    let MakeOptions { plies, count, seed, .. } = *options;
    ProblemSet { problems, plies, wanted: count, seed, verified: workshop.verified(), statistics }
}

/// The defender holds the rest in every draft, so they all have the material of this bare king, and share a table.
fn given() -> Option<Given> {
    let mut setup = Setup::EMPTY;
    setup.put(Square::new(1, 1)?, Some((Color::White, Kind::King)));
    Some(Given::new(with_rest_for_defender(setup)?, 0))
}

impl Maker<'_, '_> {
    fn run(&mut self) {
        let Some(given) = given() else { return };
        let has_limit = self.options.common.time.is_some() || self.options.common.nodes.is_some();
        let mut forgotten = 0;
        while self.editor.lacking() > 0 && self.generation(&given) {
            let plies = self.options.plies;
            let over: Vec<_> = self.lineages.extract_if(.., |it| it.is_over(plies)).collect();
            over.into_iter().for_each(|lineage| self.offer(lineage));
            self.workshop.report(Event::Searching(Vec::new()));
            let nodes = self.workshop.statistics().nodes;
            let last_found = self.editor.problems.last().map_or(0, |it| it.statistics.nodes);
            if !has_limit && nodes - last_found > schedule().effort_without_limit {
                break;
            }
            if nodes - forgotten > tune("FORGET", 200_000) as u64 {
                self.workshop.forget();
                forgotten = nodes;
            }
        }
        // There is no more time to find better ones.
        for lineage in std::mem::take(&mut self.lineages) {
            self.bar = i32::MIN / 2;
            self.offer(lineage);
        }
    }

    /// Returns false if a limit has come.
    fn generation(&mut self, given: &Given) -> bool {
        let threads = self.workshop.threads();
        while self.lineages.len() < (self.editor.lacking() + 1).clamp(threads, LINEAGES_EACH * threads) {
            let Some(lineage) = self.new_lineage() else { return false };
            self.lineages.push(lineage);
        }
        let Self { workshop, drafter, editor, lineages, options, .. } = self;
        let allowance = tune("ALLOW", 256) as u64;
        for (number, lineage) in lineages.iter_mut().enumerate() {
            let (drafts, longest) = lineage.unsolved(drafter, options.plies);
            workshop.queue.add_drafts(number, Aim::Line(longest), drafts, &[]);
        }
        let n0 = workshop.statistics();
        let Some(mut solved) = workshop.judge_drafts(given, allowance) else { return false };
        let n1 = workshop.statistics();
        let ns = solved.len();
        for (number, lineage) in lineages.iter_mut().enumerate() {
            let own = solved.extract_if(.., |it| it.owner == number).map(|it| it.work).collect();
            workshop.queue.add_drafts(number, Aim::Draft, lineage.promising(own, drafter, editor), &[]);
            let (mends, cooks) = lineage.mends(drafter, editor);
            workshop.queue.add_drafts(number, Aim::Draft, mends, &cooks);
        }
        let n2 = workshop.statistics();
        let Some(judged) = workshop.judge_drafts(given, allowance) else { return false };
        let n3 = workshop.statistics();
        log::debug!(
            "GEN {} {} {} {} {} {} {} {} {}",
            lineages.len(),
            n1.nodes - n0.nodes,
            (n1.elapsed - n0.elapsed).as_micros(),
            (n2.elapsed - n1.elapsed).as_micros(),
            n3.nodes - n2.nodes,
            (n3.elapsed - n2.elapsed).as_micros(),
            ns,
            judged.len(),
            judged.iter().filter(|it| it.work.themes.is_some()).count()
        );
        judged.into_iter().for_each(|draft| lineages[draft.owner].learn(draft, editor));
        true
    }

    fn new_lineage(&mut self) -> Option<Lineage> {
        let dice = &mut self.drafter.dice;
        match dice.pick(&self.stock).filter(|_| dice.one_in(2)) {
            Some(work) => Some(Lineage::from_work(work.clone(), &self.editor)),
            None => self.drafter.king().map(Lineage::new),
        }
    }

    /// Offers the editor the best work of `lineage`.
    fn offer(&mut self, lineage: Lineage) {
        let works = lineage.into_works(&self.editor);
        if !self.options.themes.with.is_empty() {
            let themed = works.iter().filter(|it| self.editor.unmet(it) == 0);
            self.stock.extend(themed.min_by_key(|it| it.line.len()).cloned());
            self.drafter.dice.keep(&mut self.stock, MOST_STOCK);
        }
        log::debug!(
            "END {} {:?} bar {}",
            works.len(),
            works.first().map(|it| (it.line.len(), self.editor.worth(it))),
            self.bar
        );
        let Some(mut best) = works.into_iter().find(|it| self.editor.admits(it)) else { return };
        if self.editor.worth(&best) < self.bar {
            self.bar -= tune("DOWN", 1);
        } else if self.editor.lacking() > 0 {
            self.bar += tune("UP", 1);
            best.rank = rank::by_score(&best);
            best.statistics = self.workshop.statistics();
            self.workshop.report(Event::Sound(best.clone().into()));
            self.editor.take(best);
        }
    }
}
