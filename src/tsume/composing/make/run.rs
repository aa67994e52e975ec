//! The threads of a run, the choice among what they offer, and when it ends.

use super::dice::Dice;
use super::drafter::Drafter;
use super::editor::Editor;
use super::grower::Grower;
use super::lineage::Lineage;
use crate::shogi::{Color, Kind, Setup, Square};
use crate::tsume::composing::rank;
use crate::tsume::composing::spare::with_rest_for_defender;
use crate::tsume::composing::trial::Given;
use crate::tsume::composing::workshop::Workshop;
use crate::tsume::form::KnownWorks;
use crate::tsume::line::Finder;
use crate::tsume::options::MakeOptions;
use crate::tsume::prover::schedule;
use crate::tsume::result::{Event, ProblemSet, Statistics, Variant};

/// The most works that are kept for having the themes that were asked for.
const MOST_STOCK: usize = 64;
/// The most works that wait for the bar to fall.
const MOST_WAITING: usize = 64;
/// How the bar moves for a work that is turned down, and for one that is taken. So at least a third are taken.
const BAR_FALL: i32 = 2;
const BAR_RISE: i32 = 4;

struct Maker<'m, 'w> {
    workshop: Workshop<'w>,
    options: &'m MakeOptions,
    dice: Dice,
    editor: Editor<'m>,
    /// One for each thread.
    growers: Vec<Grower<'m>>,
    /// Works with the themes that were asked for. New lineages may go on from them, since such themes can be rare.
    stock: Vec<Variant>,
    /// The best work of each lineage that has ended, unless it has been taken.
    waiting: Vec<Variant>,
    /// The worth that a problem must have. It never rises above the first.
    bar: i32,
}

/// `known` are the works that the problems must not be like.
pub(in crate::tsume) fn make(workshop: Workshop, options: &MakeOptions, known: KnownWorks) -> ProblemSet {
    let mut dice = Dice::new(options.seed);
    let grower = |_| Grower::new(Drafter::new(options, dice.fork()));
    let mut maker = Maker {
        growers: (0..workshop.threads()).map(grower).collect(),
        workshop,
        options,
        dice,
        editor: Editor::new(options, known),
        stock: Vec::new(),
        waiting: Vec::new(),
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

/// Short works are cheap, so few of them reach it. Most works of 11 plies do.
fn first_bar(plies: usize) -> i32 {
    70 + 7 * plies as i32
}

impl Maker<'_, '_> {
    fn run(&mut self) {
        let Some(given) = given() else { return };
        let has_limit = self.options.common.time.is_some() || self.options.common.nodes.is_some();
        let threads = self.workshop.threads() as u64;
        let between_clearings = schedule().nodes_between_clearings * threads;
        let mut nodes = self.workshop.statistics().nodes;
        let (mut cleared, mut last_offer) = (nodes, nodes);
        while self.editor.lacking() > 0
            && (has_limit || nodes - last_offer < schedule().effort_without_limit * threads)
        {
            let Self { workshop, growers, editor, stock, .. } = self;
            let step = |grower: &mut Grower, finder: &mut Finder| grower.step(finder, &given, editor, stock);
            if !workshop.apart(growers, cleared + between_clearings - nodes, step) {
                break;
            }
            nodes = workshop.statistics().nodes;
            let ended: Vec<_> = growers.iter_mut().filter_map(|grower| grower.ended.take()).collect();
            for lineage in ended {
                if self.receive(lineage) {
                    last_offer = nodes;
                    let is_taken = self.take_best(self.bar);
                    self.bar += if is_taken { BAR_RISE } else { -BAR_FALL };
                    self.bar = self.bar.min(first_bar(self.options.plies));
                }
            }
            self.workshop.report(Event::Searching(Vec::new()));
            if nodes - cleared >= between_clearings {
                self.workshop.forget();
                cleared = nodes;
            }
        }
        // There is no more time to find better ones.
        for lineage in std::mem::take(&mut self.growers).into_iter().filter_map(|grower| grower.lineage) {
            self.receive(lineage);
        }
        while self.take_best(i32::MIN) {}
    }

    /// Keeps what is of use in a `lineage` that has ended. Tells whether one of its works may be a problem.
    fn receive(&mut self, lineage: Lineage) -> bool {
        let works = lineage.into_works();
        // Most mates in 1 lead nowhere, and they would crowd out the rest.
        let themed = works.iter().filter(|it| it.line.len() > 1 && self.editor.has_themes(it));
        self.stock.extend(themed.min_by_key(|it| it.line.len()).cloned());
        self.dice.keep(&mut self.stock, MOST_STOCK);
        let admitted = works.into_iter().filter(|it| self.editor.admits(it));
        let best = admitted.max_by_key(|it| self.editor.worth(it));
        best.map(|work| self.waiting.push(work)).is_some()
    }

    /// Makes the best of the waiting works a problem, if one is lacking and it reaches the `bar`.
    fn take_best(&mut self, bar: i32) -> bool {
        let Self { waiting, editor, workshop, .. } = self;
        // Each problem that is taken changes what the others are worth.
        waiting.retain(|work| editor.admits(work));
        waiting.sort_by_cached_key(|work| editor.worth(work));
        waiting.drain(..waiting.len().saturating_sub(MOST_WAITING));
        let Some(mut best) = waiting.pop_if(|work| editor.lacking() > 0 && editor.worth(work) >= bar) else {
            return false;
        };
        log::debug!("a work worth {} is taken", editor.worth(&best));
        best.rank = rank::by_score(&best);
        best.statistics = workshop.statistics();
        workshop.report(Event::Sound(best.clone().into()));
        editor.take(best);
        true
    }
}
