//! Finding the needless pieces (飾り駒), and what each of the others is for.
//!
//! A piece that goes to the defender's hand leaves the material as it was, so all these problems
//! share the table with the original.

use super::equals::Equals;
use super::survey::{Criteria, Reporting, Scope, Survey};
use crate::shogi::{Color, Kind, Position, Square};
use crate::tsume::length::Truth;
use crate::tsume::line::{Finder, MainLine, bare};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::{Detail, Effect, Finding, FindingKind, Line, Removal};

/// The problem without one piece, while its effect is open.
struct WithoutPiece {
    root: Position,
    /// `None` if the main line cannot be played there.
    survey: Option<Survey>,
    /// Once the survey is settled: its findings, and the search for cooks after its equal defences.
    settled: Option<(Vec<Finding>, Equals)>,
}

/// Each piece but the kings. `known` are the findings that the problem has with all of them. Unless
/// `main` is known to be the main line, no piece is called needless.
pub(super) fn removals(
    finder: &mut Finder,
    main: &MainLine,
    known: &[Finding],
    criteria: Criteria,
    is_main: bool,
) -> Vec<Removal> {
    let start = &main.positions[0];
    let mut all = Vec::new();
    for (square, _, kind) in start.setup().pieces().filter(|&(.., kind)| kind != Kind::King) {
        let position = without(start, square, kind);
        let reduced = position.clone().map(|root| WithoutPiece::new(root, main, criteria));
        let effect = if reduced.is_some() { Effect::Open } else { Effect::Invalid };
        all.push((Removal { square, position, effect }, reduced));
    }
    let effort = finder.prover().effort_within_limits();
    finder.in_rounds(effort, |finder| {
        for (removal, slot) in &mut all {
            if let Some(reduced) = slot
                && let Some(effect) = reduced.round(finder, main, known, criteria)?
            {
                // The effect is proved, but its line is worth a few more rounds.
                let lacks_line =
                    matches!(&effect, Effect::Shorter(line) | Effect::OtherLine(_, line) if line.is_empty());
                slot.take_if(|_| !lacks_line || finder.prover().is_last_for_extras());
                removal.effect = if effect == Effect::Needless && !is_main { Effect::Open } else { effect };
            }
        }
        Ok(all.iter().all(|(_, reduced)| reduced.is_none()))
    });
    all.into_iter().map(|(removal, _)| removal).collect()
}

fn without(start: &Position, square: Square, kind: Kind) -> Option<Position> {
    let mut setup = start.setup();
    setup.put(square, None);
    setup.give(Color::White, kind, 1);
    setup.validate().ok().filter(|root| root.turn() == Color::Black || root.in_check())
}

/// Whether `finding` is about a move that none of `known` is about, or says something worse of it.
pub(crate) fn is_new(finding: &Finding, known: &[Finding]) -> bool {
    let gravity = |it: &Finding| (!it.is_tolerated, matches!(it.detail, Some(Detail::Cooked { .. })));
    let covers = |old: &Finding| {
        old.ply == finding.ply && old.line.first() == finding.line.first() && gravity(old) >= gravity(finding)
    };
    finding.is_proved() && !known.iter().any(covers)
}

impl WithoutPiece {
    fn new(root: Position, main: &MainLine, criteria: Criteria) -> Self {
        let can_be_played = root.first_breach(Color::Black, &main.moves).is_none();
        let survey = can_be_played
            .then(|| Survey::new(MainLine::new(&root, main.moves.clone()), criteria).exhaustive());
        Self { root, survey, settled: None }
    }

    /// Works one round. Gives the effect once that is proved.
    fn round(
        &mut self,
        finder: &mut Finder,
        main: &MainLine,
        known: &[Finding],
        criteria: Criteria,
    ) -> Flow<Option<Effect>> {
        let root = &self.root;
        let own_line = |finder: &mut Finder| {
            Ok(Some(bare::line_so_far(finder, root)?).filter(Line::is_bounded).unwrap_or_default())
        };
        match finder.oracle.mates(root)? {
            Truth::No(_) => return Ok(Some(Effect::NoMate)),
            Truth::Open => return Ok(None),
            Truth::Yes(_) => {}
        }
        match finder.attempt(|finder| finder.oracle.within(root, main.left(0) - 2))? {
            Some(Truth::Yes(_)) => return Ok(Some(Effect::Shorter(own_line(finder)?))),
            Some(Truth::No(_)) => {}
            _ => return Ok(None),
        }
        let Some(survey) = &mut self.survey else { return Ok(Some(Effect::OtherLine(1, own_line(finder)?))) };
        match finder.oracle.within(&survey.main.positions[main.moves.len()], 0)? {
            Truth::No(_) => return Ok(Some(Effect::OtherLine(1, own_line(finder)?))),
            Truth::Open => return Ok(None),
            Truth::Yes(_) => {}
        }
        if self.settled.is_none() {
            survey.round(finder, Scope::Everything, Reporting::Silent)?;
            let findings = survey.results().findings;
            let effect = worst_new(&findings, known);
            let is_fault = matches!(effect, Some(Effect::OtherLine(..) | Effect::Cook(_)));
            if is_fault || effect.is_some() && survey.is_decided() {
                return Ok(effect);
            }
            self.settled = survey.is_settled().then(|| {
                let equals = Equals::new(&survey.main, &findings, criteria);
                (findings, equals)
            });
        }
        let Some((findings, equals)) = &mut self.settled else { return Ok(None) };
        let are_decided = equals.round(finder, findings)?;
        Ok(worst_new(findings, known).or(are_decided.then_some(Effect::Needless)))
    }
}

fn worst_new(findings: &[Finding], known: &[Finding]) -> Option<Effect> {
    let new = findings.iter().filter(|finding| is_new(finding, known));
    let worst = new.min_by_key(|it| (it.is_tolerated, it.kind == FindingKind::Yozume, it.ply))?.clone();
    Some(match worst.kind {
        _ if worst.is_tolerated => Effect::Blemish(worst),
        FindingKind::Yozume => Effect::Cook(worst),
        _ => Effect::OtherLine(worst.ply, worst.line),
    })
}
