//! Judging one changed work, a round at a time. The likeliest and cheapest faults are sought first.

use super::changes::is_playable;
use super::sieve::{Sifted, sift};
use super::spare::without_spare_pieces;
use super::stands::stands;
use super::taste;
use super::trim::{survey_of, trim};
use crate::search::SearchResult;
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::{Finder, bare};
use crate::tsume::prover::{Budgeted, Flow, schedule};
use crate::tsume::result::{Change, Finding, FindingKind, Line, Status, Variant, is_routine};
use crate::tsume::soundness::intention::{Intention, SoundLine};
use crate::tsume::soundness::needless::is_new;
use crate::tsume::soundness::survey::{Reporting, Scope, Survey, plies};
use crate::tsume::theme::ThemeFilter;
use crate::tsume::verify;

/// A defence that is mated within so many plies makes a check look as if it worked.
const TEMPTING: i16 = 3;

/// What is known of the work that the others are made from.
pub(super) struct Given {
    pub(super) root: Position,
    pub(super) plies: usize,
    /// Its findings, but for the routine ones.
    pub(super) findings: Vec<Finding>,
    /// Whether it is sound already, so that a change is offered only if it removes a blemish or a piece.
    pub(super) needs_gain: bool,
    /// The themes that a repair must be proved to have.
    pub(super) themes: ThemeFilter,
    /// The length that a work must have if it comes with no line.
    pub(super) stated: Option<usize>,
}

impl Given {
    /// A work of which nothing more is known, or asked.
    pub(super) fn new(root: Position, plies: usize) -> Self {
        Self {
            root,
            plies,
            findings: Vec::new(),
            needs_gain: false,
            themes: ThemeFilter::default(),
            stated: None,
        }
    }
}

/// A finding of the given work as `work` would have it, at its ply and on its squares. A shift may take it off the board.
fn carried(old: &Finding, work: &Variant) -> Option<Finding> {
    let new_move = |&mv| work.changes.iter().try_fold(mv, |mv, change| change.new_move(mv));
    let is_shifted = work.changes.iter().any(Change::is_shift);
    let line = if is_shifted { Line::plain([new_move(old.line.first()?)?]) } else { old.line.clone() };
    Some(Finding { ply: old.ply + work.new_plies, line, ..old.clone() })
}

/// Where a trial stands after a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Open,
    /// Another check mates, and is probably a cook. Proving that it is no detour can be dear.
    LooksCooked,
    /// Its new plies have no fault, and the rest is still to be surveyed.
    BeginsWell,
    /// It had no line, and now has one. It is not yet judged.
    Solved,
    /// It removes no blemish and no piece, or is a draft that is of no use.
    NoGain,
    Sound,
    Faulty,
}

/// What a trial is to find out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// Whether a work that is made from the given one is sound.
    Variant,
    /// The line of a position, if it is a mate of at most so many plies. The spare pieces in hand are taken away.
    Line(usize),
    /// Whether a draft is sound, with no other mate before its last move and no longer variation. It loses its
    /// needless pieces, and all its findings must be proved.
    Draft,
}

pub(super) struct Trial {
    pub(super) work: Variant,
    pub(super) aim: Aim,
    /// The checks to try first, each with its index in the line: the cooks of the works that it is made from.
    pub(super) suspects: Vec<(usize, Move)>,
    /// How many of them, from the first, are proved not to mate.
    pub(super) stopped: usize,
    /// Whether only the new plies are surveyed so far.
    is_at_start: bool,
    has_looked_cooked: bool,
    /// Whether it has taken needless pieces off the work.
    pub(super) is_trimmed: bool,
    survey: Option<Box<Survey>>,
    /// The search for its line, if it came with none.
    intention: Option<Box<Intention>>,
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
            aim: Aim::Variant,
            suspects,
            stopped: 0,
            is_at_start,
            has_looked_cooked: false,
            is_trimmed: false,
            survey: None,
            intention: None,
            // Most trials fail at once, so they begin a round earlier than a pass does.
            budget: schedule().first_budget / schedule().growth,
            nodes: 0,
            last_nodes: 0,
        }
    }

    /// The trial of a draft. Most have an easy second mate, so it begins with a still smaller budget.
    pub(super) fn of_draft(work: Variant, suspect: Option<(usize, Move)>, aim: Aim) -> Self {
        Self {
            aim,
            is_at_start: false,
            budget: schedule().first_draft_budget,
            ..Self::new(work, Vec::from_iter(suspect))
        }
    }

    /// Works one round.
    pub(super) fn round(&mut self, finder: &mut Finder, given: &Given) -> Flow<Standing> {
        let started = finder.prover().nodes();
        finder.prover().begin_round(self.budget);
        let standing = finder.prover().tick().and_then(|()| match self.aim {
            Aim::Line(longest) => self.solve(finder, longest),
            Aim::Variant | Aim::Draft => self.judge(finder, given),
        });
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
            Ok(Standing::Open | Standing::LooksCooked) => {
                self.budget = self.budget.saturating_mul(schedule().trial_growth);
            }
            Ok(Standing::Solved | Standing::NoGain) | Err(_) => {}
        }
        standing
    }

    /// About what the next round will cost.
    pub(super) fn next_cost(&self) -> u64 {
        self.nodes.saturating_add(self.budget)
    }

    /// Most positions have no mate, and there are always more, so it has one short try.
    fn solve(&mut self, finder: &mut Finder, longest: usize) -> Flow<Standing> {
        let budget = schedule().first_draft_budget * longest as u64 / 2;
        let mut line_of = |position: &Position| {
            let bound = finder.oracle.bound(plies(longest));
            let Ok(SearchResult::Mate(..)) = finder.prover().ask(position, bound, budget) else {
                return None;
            };
            let allowance = budget * schedule().budgets_in_allowance;
            let found = finder.attempt_within(allowance, |finder| finder.best_line(position)).ok()???;
            Some(found.with_grounds().0.moves())
        };
        let solved = without_spare_pieces(&self.work.position, &mut line_of);
        let Some(work) = solved.filter(|it| it.line.len() <= longest && is_playable(it)) else {
            return Ok(Standing::NoGain);
        };
        self.work = work;
        Ok(Standing::Solved)
    }

    fn judge(&mut self, finder: &mut Finder, given: &Given) -> Flow<Standing> {
        if self.work.line.is_empty() {
            let root = self.work.position.keyed_beside(&given.root);
            match self.intention.get_or_insert_default().round(finder, &root)? {
                SoundLine::Open => return Ok(Standing::Open),
                SoundLine::None => return Ok(Standing::Faulty),
                SoundLine::Found(line)
                    if line.is_empty() || given.stated.is_some_and(|it| it != line.len()) =>
                {
                    return Ok(Standing::NoGain);
                }
                SoundLine::Found(line) => (self.work.line, self.intention) = (line, None),
            }
        }
        let mut survey = self.survey.take().unwrap_or_else(|| {
            let survey = survey_of(&self.work, &given.root);
            Box::new(if self.is_at_start { survey.of_first(self.work.new_plies) } else { survey })
        });
        let standing = self.advance(finder, &mut survey, given);
        let goes_on = matches!(standing, Ok(Standing::Open | Standing::LooksCooked) | Err(_));
        self.survey = goes_on.then_some(survey);
        standing
    }

    fn advance(&mut self, finder: &mut Finder, survey: &mut Survey, given: &Given) -> Flow<Standing> {
        if self.aim == Aim::Draft {
            match sift(finder.oracle, &survey.main, self.suspects.pop())? {
                Sifted::Clean => finder.prover().begin_round(self.budget.max(schedule().first_budget)),
                Sifted::Open => return Ok(Standing::Open),
                Sifted::Hopeless => return Ok(Standing::NoGain),
                Sifted::Flawed(flaw) => {
                    self.suspects.push(flaw);
                    return Ok(Standing::Faulty);
                }
            }
        }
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
            let is_gone = |old| match carried(old, &self.work) {
                Some(blemish) => Ok(!keeps(finder, survey, &blemish)?),
                None => Ok(Truth::YES),
            };
            match Truth::any(&given.findings, is_gone)? {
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
        let main = &survey.main;
        match finder.attempt(|finder| finder.oracle.within(&main.positions[0], main.left(0) - 2))? {
            Some(Truth::Yes(_)) => return Ok(Standing::Faulty),
            Some(Truth::No(_)) => {}
            _ => return Ok(Standing::Open),
        }
        let is_draft = self.aim == Aim::Draft;
        let is_new_work = is_draft || self.work.new_plies > 0;
        if is_new_work {
            // A longer variation rules a draft out, since `solve` would then give another length than is stated.
            if is_draft && survey.results().findings.iter().any(|it| it.kind == FindingKind::Henchou) {
                return Ok(Standing::NoGain);
            }
            let changes = self.work.changes.len();
            // Without a needless piece the work is about as dear to prove as it was with it.
            let effort = if is_draft {
                schedule().effort_for_finish
            } else {
                schedule().small_effort + 2 * self.nodes
            };
            let is_proved = trim(finder, &mut self.work, survey, &given.root, effort);
            self.is_trimmed |= self.work.changes.len() > changes;
            if is_draft && !is_proved {
                return Ok(Standing::NoGain);
            }
        }
        match given.themes.ask(finder.oracle, &survey.main)? {
            Truth::Yes(_) => {}
            Truth::No(_) => return Ok(Standing::NoGain),
            Truth::Open => return Ok(Standing::Open),
        }
        if !verify::mates_pass(finder.prover(), [&survey.main.positions[0]]) {
            return Ok(Standing::Open);
        }
        survey.round(finder, Scope::Everything, Reporting::Silent)?;
        let results = survey.results();
        let known: Vec<_> = given.findings.iter().filter_map(|old| carried(old, &self.work)).collect();
        let is_blemish =
            |it: &Finding| is_new(it, &known) && !is_routine(it, &self.work.line, &results.blocks);
        self.work.findings = results.findings.iter().filter(|it| is_blemish(it)).cloned().collect();
        self.work.findings.sort_by_key(|finding| finding.ply);
        let is_absent =
            |it: Finding| it.line.first().is_some_and(|&mv| survey.has_finding(it.ply - 1, mv).is_no());
        let is_mended = |old: &&Finding| old.is_tolerated && carried(old, &self.work).is_none_or(is_absent);
        let at_new_ply = |old: &Finding| Finding { ply: old.ply + self.work.new_plies, ..old.clone() };
        self.work.mended = given.findings.iter().filter(is_mended).map(at_new_ply).collect();
        if is_new_work {
            self.work.merits.tries = tempting_tries(finder.oracle, survey)?;
            self.work.themes = Some(taste::themes(finder.oracle, &survey.main));
        }
        Ok(Standing::Sound)
    }

    /// Notes the fault. A cook in the new plies of a longer work gets a line, since it is shown.
    fn faulty(&mut self, finder: &mut Finder, survey: &mut Survey) -> Flow<Standing> {
        let mut fault = survey.results().findings.into_iter().find(Finding::is_fault);
        let is_shown = self.aim == Aim::Variant && self.is_at_start && self.work.changes.is_empty();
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
