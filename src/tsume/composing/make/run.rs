//! The generations of a run, and when it ends.

use super::drafter::{Drafter, TRIES_FOR_EACH};
use super::editor::Editor;
use super::lineage::Lineage;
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
/// How the bar moves for a work that is turned down, and for one that is taken. So at least a third are taken.
const BAR_FALL: i32 = 2;
const BAR_RISE: i32 = 4;

struct Maker<'m, 'w> {
    workshop: Workshop<'w>,
    options: &'m MakeOptions,
    drafter: Drafter<'m>,
    editor: Editor<'m>,
    lineages: Vec<Lineage>,
    /// Works with the themes that were asked for. New lineages may go on from them, since such themes can be rare.
    stock: Vec<Variant>,
    /// The worth that a problem must have. It never rises above the first.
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
        bar: first_bar(options.plies),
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

/// A work that is worth less than this has few merits for its length.
fn first_bar(plies: usize) -> i32 {
    15 + 10 * plies as i32
}

impl Maker<'_, '_> {
    fn run(&mut self) {
        let Some(given) = given() else { return };
        let has_limit = self.options.common.time.is_some() || self.options.common.nodes.is_some();
        let mut forgotten = 0;
        while self.editor.lacking() > 0 && self.generation(&given) {
            let plies = self.options.plies;
            let over: Vec<_> = self.lineages.extract_if(.., |it| it.is_over(plies, &self.editor)).collect();
            over.into_iter().for_each(|lineage| self.offer(lineage));
            self.workshop.report(Event::Searching(Vec::new()));
            let nodes = self.workshop.statistics().nodes;
            let last_found = self.editor.problems.last().map_or(0, |it| it.statistics.nodes);
            if !has_limit && nodes - last_found > schedule().effort_without_limit {
                break;
            }
            if nodes - forgotten > schedule().nodes_between_clearings {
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
        // Drawing up drafts takes time too, and within impossible bounds it is all that does.
        workshop.count(schedule().drafts_of_a_sort * (TRIES_FOR_EACH * lineages.len()) as u64);
        for (number, lineage) in lineages.iter_mut().enumerate() {
            let (drafts, longest) = lineage.unsolved(drafter, options.plies);
            workshop.queue.add_drafts(number, Aim::Line(longest), drafts, None);
        }
        let Some(mut solved) = workshop.judge_drafts(given) else { return false };
        for (number, lineage) in lineages.iter_mut().enumerate() {
            let own = solved.extract_if(.., |it| it.owner == number).map(|it| it.work).collect();
            workshop.queue.add_drafts(number, Aim::Draft, lineage.promising(own, drafter, editor), None);
            let (mends, flaw) = lineage.mends(drafter, editor);
            workshop.queue.add_drafts(number, Aim::Draft, mends, flaw);
        }
        let Some(judged) = workshop.judge_drafts(given) else { return false };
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
        let Some(mut best) = works.into_iter().find(|it| self.editor.admits(it)) else { return };
        let worth = self.editor.worth(&best);
        log::debug!("a work worth {worth} is offered against a bar of {}", self.bar);
        if worth < self.bar {
            self.bar -= BAR_FALL;
        } else if self.editor.lacking() > 0 {
            self.bar = (self.bar + BAR_RISE).min(first_bar(self.options.plies));
            best.rank = rank::by_score(&best);
            best.statistics = self.workshop.statistics();
            self.workshop.report(Event::Sound(best.clone().into()));
            self.editor.take(best);
        }
    }
}
