//! Judging one changed work, a round at a time. The likeliest and cheapest faults are sought first.

use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::{Finder, MainLine, bare};
use crate::tsume::options::Cooks;
use crate::tsume::prover::{Budgeted, Flow, schedule};
use crate::tsume::result::{Finding, FindingKind, Status, Variant, is_routine};
use crate::tsume::soundness::needless::is_new;
use crate::tsume::soundness::survey::{Criteria, Reporting, Scope, Survey};
use crate::tsume::verify;

/// A defence that is mated within so many plies makes a check look as if it worked.
const TEMPTING: i16 = 3;
const CRITERIA: Criteria = Criteria { stated: None, cooks: Cooks::Any };

/// What is known of the work that the others are made from.
pub(super) struct Given {
    pub(super) root: Position,
    pub(super) plies: usize,
    /// Its findings, but for the routine ones.
    pub(super) findings: Vec<Finding>,
    /// Whether it is sound already, so that a change is offered only if it removes a blemish or a piece.
    pub(super) needs_gain: bool,
}

/// Where a trial stands after a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Open,
    /// Another check mates, and is probably a cook. Proving that it is no detour can be dear.
    LooksCooked,
    /// Its new plies have no fault, and the rest is still to be surveyed.
    BeginsWell,
    /// It removes no blemish and no piece.
    NoGain,
    Sound,
    Faulty,
}

pub(super) struct Trial {
    pub(super) work: Variant,
    /// The checks to try first, each with its index in the line: the cooks of the works that it is made from.
    pub(super) suspects: Vec<(usize, Move)>,
    /// How many of them, from the first, are proved not to mate.
    pub(super) stopped: usize,
    /// Whether only the new plies are surveyed so far.
    is_at_start: bool,
    has_looked_cooked: bool,
    survey: Option<Box<Survey>>,
    budget: u64,
    /// Its nodes in all, and in its last round.
    pub(super) nodes: u64,
    pub(super) last_nodes: u64,
}

impl Trial {
    pub(super) fn new(work: Variant, suspects: Vec<(usize, Move)>) -> Self {
        let is_at_start = work.new_plies > 0;
        Self {
            work,
            suspects,
            stopped: 0,
            is_at_start,
            has_looked_cooked: false,
            survey: None,
            // Most trials fail at once, so they begin a round earlier than a pass does.
            budget: schedule().first_budget / schedule().growth,
            nodes: 0,
            last_nodes: 0,
        }
    }

    /// Works one round.
    pub(super) fn round(&mut self, finder: &mut Finder, given: &Given) -> Flow<Standing> {
        let mut survey = self.survey.take().unwrap_or_else(|| {
            let root = self.work.position.keyed_beside(&given.root);
            let survey = Survey::new(MainLine::new(&root, self.work.line.clone()), CRITERIA).without_lines();
            Box::new(if self.is_at_start {
                survey.of_first(self.work.line.len() - given.plies)
            } else {
                survey
            })
        });
        let started = finder.prover().nodes();
        finder.prover().begin_round(self.budget);
        let standing = finder.prover().tick().and_then(|()| self.advance(finder, &mut survey, given));
        self.last_nodes = finder.prover().nodes() - started;
        self.nodes += self.last_nodes;
        log::trace!(
            "{:?} with a budget of {} took {} nodes: {standing:?}",
            self.work.changes,
            self.budget,
            self.last_nodes
        );
        match standing {
            Ok(Standing::BeginsWell) => self.is_at_start = false,
            Ok(Standing::Sound) => self.work.status = Status::Sound,
            Ok(Standing::Faulty) => self.work.status = Status::Unsound,
            Ok(Standing::NoGain) => {}
            Ok(Standing::Open | Standing::LooksCooked) => {
                self.budget = self.budget.saturating_mul(schedule().trial_growth);
                self.survey = Some(survey);
            }
            Err(_) => self.survey = Some(survey),
        }
        standing
    }

    /// About what the next round will cost.
    pub(super) fn next_cost(&self) -> u64 {
        self.nodes.saturating_add(self.budget)
    }

    fn advance(&mut self, finder: &mut Finder, survey: &mut Survey, given: &Given) -> Flow<Standing> {
        self.stopped = 0;

        for (count, &(index, check)) in self.suspects.iter().enumerate() {
            let is_slow = survey
                .seek_suspect(finder.prover(), index, check)?
                .is_some_and(|plies| plies >= survey.main.left(index));
            if is_slow && !std::mem::replace(&mut self.has_looked_cooked, true) {
                return Ok(Standing::LooksCooked);
            }
            let mates = survey.examine_check(finder, index, check)?;
            self.stopped += usize::from(mates.is_no() && self.stopped == count);

            if survey.is_faulty() {
                return self.faulty(finder, survey);
            }
            if survey.has_unclassified() {
                return Ok(Standing::LooksCooked);
            }
        }
        let stands = stands(finder, survey)?;
        if stands.is_no() || survey.is_faulty() {
            return self.faulty(finder, survey);
        }
        if given.needs_gain && self.work.position.occupied().len() >= given.root.occupied().len() {
            match Truth::any(&given.findings, |blemish| Ok(!keeps(finder, survey, blemish)?))? {
                Truth::Yes(_) => {}
                Truth::No(_) => return Ok(Standing::NoGain),
                Truth::Open => return Ok(Standing::Open),
            }
        }
        survey.round(finder, Scope::Status, Reporting::Silent)?;
        if survey.is_faulty() {
            return self.faulty(finder, survey);
        }
        if !survey.is_sound() || stands.is_open() {
            return Ok(if survey.has_unclassified() { Standing::LooksCooked } else { Standing::Open });
        }
        if self.is_at_start {
            return Ok(Standing::BeginsWell);
        }
        self.conclude(finder, survey, given)
    }

    /// The rest of what a check asks, once the survey has found no fault; and then the blemishes.
    fn conclude(&mut self, finder: &mut Finder, survey: &mut Survey, given: &Given) -> Flow<Standing> {
        let root = survey.main.positions[0].clone();
        let shorter = survey.main.left(0) - 2;
        match finder.attempt(|finder| finder.oracle.within(&root, shorter))? {
            Some(Truth::Yes(_)) => return Ok(Standing::Faulty),
            Some(Truth::No(_)) if verify::mates_pass(finder.prover(), [&root]) => {}
            _ => return Ok(Standing::Open),
        }
        survey.round(finder, Scope::Everything, Reporting::Silent)?;
        let results = survey.results();
        let offset = self.work.line.len() - given.plies;
        let moved = |old: &Finding| Finding { ply: old.ply + offset, ..old.clone() };
        let known: Vec<_> = given.findings.iter().map(moved).collect();
        let is_blemish =
            |it: &Finding| is_new(it, &known) && !is_routine(it, &self.work.line, &results.blocks);
        self.work.findings = results.findings.iter().filter(|it| is_blemish(it)).cloned().collect();
        self.work.findings.sort_by_key(|finding| finding.ply);
        let is_mended = |old: &&Finding| {
            old.is_tolerated
                && old.line.first().is_some_and(|&mv| survey.has_finding(old.ply - 1, mv).is_no())
        };
        self.work.mended = known.iter().filter(is_mended).cloned().collect();
        if self.work.new_plies > 0 {
            self.work.merits.tries = tempting_tries(finder.oracle, survey)?;
        }
        Ok(Standing::Sound)
    }

    /// Notes the fault. A cook in the new plies of a longer work gets a line, since it is shown.
    fn faulty(&mut self, finder: &mut Finder, survey: &mut Survey) -> Flow<Standing> {
        let mut fault = survey.results().findings.into_iter().find(Finding::is_fault);
        let is_shown = self.is_at_start && self.work.changes.is_empty();
        if let Some(cook) = fault.as_mut().filter(|it| is_shown && it.kind == FindingKind::Yozume) {
            let after = survey.main.positions[cook.ply - 1].after(cook.line[0]);
            // One that takes a piece is seldom shown or mended, so it gets no more work than it must.
            if self.work.merits.captures == 0 {
                cook.line = bare::line_so_far(finder, &after)?.preceded_by(cook.line[0]);
                // The fewer cooks it has, the likelier one piece is to mend it.
                survey.round(finder, Scope::Everything, Reporting::Silent)?;
            } else if let Some(proof) = finder.prover().known_proof(&after) {
                cook.line = bare::line(finder.oracle, &after, proof.strict).preceded_by(cook.line[0]);
            }
            let mating = survey.results().findings.into_iter().filter(|it| it.kind == FindingKind::Yozume);
            self.suspects = mating.map(|it| (it.ply - 1, it.line[0])).collect();
        }
        self.work.findings = Vec::from_iter(fault);
        Ok(Standing::Faulty)
    }
}

/// Whether the line ends in mate and each of its checks mates. The other defences get their round too.
pub(super) fn stands(finder: &mut Finder, survey: &mut Survey) -> Flow<Truth> {
    let end = &survey.main.positions[survey.main.moves.len()];
    let mut stands = finder.attempt(|finder| finder.oracle.within(end, 0))?.unwrap_or(Truth::Open);
    // From the end backward, each proof leaves the next only its side variations.
    for position in survey.main.positions.iter().rev().filter(|it| it.turn() == Color::White) {
        stands = stands.and_then(|| finder.oracle.seek_mate(position))?;
    }
    if !stands.is_no() {
        survey.examine_defences(finder, Scope::Status, Reporting::Silent)?;
    }
    Ok(stands)
}

/// Whether a blemish of the given work is still there.
fn keeps(finder: &mut Finder, survey: &mut Survey, blemish: &Finding) -> Flow<Truth> {
    let index = blemish.ply - 1;
    let Some(&mv) = blemish.line.first() else { return Ok(Truth::YES) };
    if survey.main.positions[index].turn() == Color::Black {
        survey.seek_suspect(finder.prover(), index, mv)?;
        return survey.examine_check(finder, index, mv);
    }
    if survey.has_finding(index, mv).is_open() {
        survey.examine_defences(finder, Scope::Everything, Reporting::Silent)?;
    }
    Ok(survey.has_finding(index, mv))
}

fn tempting_tries(oracle: &mut Oracle, survey: &Survey) -> Flow<usize> {
    let index = usize::from(survey.main.positions[0].turn() == Color::White);
    let mut count = 0;
    for (_, check) in survey.refuted().into_iter().filter(|&(ply, _)| ply == index + 1) {
        count += usize::from(tempts(oracle, &survey.main.positions[index].after(check))?.is_yes());
    }
    Ok(count)
}

/// Whether some defence other than a block is soon mated, in the position `after` a check.
pub(super) fn tempts(oracle: &mut Oracle, after: &Position) -> Flow<Truth> {
    let replies = after.all_evasions().into_iter().filter(|&reply| !after.is_block(reply));
    Truth::any(replies, |reply| oracle.plainly_within(&after.after(reply), TEMPTING))
}
