//! Results for programs. The fields are a promise: add to them, but never change one.

use kanju::{
    Chance, Effect, Extent, Finding, Hand, Id, Move, Removal, Report, Try, Variation, Verdict, harmless,
};
use serde::Serialize;
use serde_json::{Value, json};

use super::graded::Graded;
use super::outcome::{Game, Outcome, Work};
use super::words::{Trouble, Words};
use crate::defaults::{effect_name, extent_name, flaw_name, limit_name, status_name};

#[derive(Serialize)]
struct Problem<'a> {
    source: &'a str,
    sfen: Option<String>,
    verdict: &'static str,
    length: Option<usize>,
    line: Vec<String>,
    proved: bool,
    extent: Option<&'static str>,
    at_least: Option<usize>,
    at_most: Option<usize>,
    leftover: Option<String>,
    shorter: Vec<String>,
    departure: Option<Departure>,
    limit: Option<&'static str>,
    nodes: u64,
    seconds: f64,
    error: Option<String>,
    verified: bool,
    title: Option<&'a str>,
    composer: Option<&'a str>,
    stated: Option<usize>,
    recorded: Vec<String>,
    notes: Vec<String>,
    #[serde(flatten)]
    expected: Option<Expected>,
    #[serde(flatten)]
    soundness: Option<Soundness<'a>>,
}

#[derive(Serialize)]
struct Expected {
    expect: String,
    met: Option<bool>,
}

#[derive(Serialize)]
struct Departure {
    ply: usize,
    reason: &'static str,
}

#[derive(Default, Serialize)]
struct Soundness<'a> {
    status: Option<&'static str>,
    findings: Vec<Remark<'a>>,
    suspicions: Vec<Remark<'a>>,
    open: Vec<Place>,
    blocks: Vec<Place>,
    #[serde(flatten)]
    full: Option<Value>,
}

#[derive(Serialize)]
struct Remark<'a> {
    kind: &'static str,
    ply: usize,
    r#move: Option<String>,
    line: Vec<String>,
    extent: Option<&'static str>,
    unsound: bool,
    note: &'a str,
}

#[derive(Serialize)]
struct Place {
    ply: usize,
    r#move: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    terms: Vec<&'static str>,
}

fn moves(line: &[Move]) -> Vec<String> {
    line.iter().map(ToString::to_string).collect()
}

fn hand(hand: Hand) -> String {
    if hand.is_empty() { String::new() } else { hand.to_string() }
}

fn remark(finding: &Finding) -> Remark<'_> {
    let Finding { kind, ply, line, extent, unsound, note, .. } = finding;
    Remark {
        kind: kind.name(),
        ply: *ply,
        r#move: line.first().map(ToString::to_string),
        line: moves(line),
        extent: extent.map(extent_name),
        unsound: *unsound,
        note,
    }
}

fn soundness(report: &Report, is_full: bool) -> Soundness<'_> {
    let place = |ply, mv: Move, terms| Place { ply, r#move: mv.to_string(), terms };
    Soundness {
        status: Some(status_name(report.status)),
        full: is_full.then(|| full(report)),
        findings: report.findings.iter().map(remark).collect(),
        suspicions: report.suspicions.iter().map(remark).collect(),
        open: report.open.iter().map(|&(ply, mv)| place(ply, mv, Vec::new())).collect(),
        blocks: report
            .blocks
            .iter()
            .map(|block| place(block.ply, block.mv, block.terms.iter().map(|term| term.0).collect()))
            .collect(),
    }
}

/// One line of JSON. The control codes that JSON allows bare are escaped too, for the terminal's sake.
pub fn line(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).unwrap_or_default();
    if harmless(&text) == text {
        return text + "\n";
    }
    let escaped = |c: String| {
        if harmless(&c) == c { c } else { c.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect() }
    };
    text.chars().map(String::from).map(escaped).collect::<String>() + "\n"
}

#[derive(Serialize)]
struct Named<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Id>,
    #[serde(flatten)]
    body: T,
}

/// The same, led by the id that a table gives.
pub fn named(id: Option<&Id>, body: impl Serialize) -> String {
    line(&Named { id, body })
}

fn variation(it: &Variation) -> Value {
    let is_open = it.extent == Extent::Unfinished;
    json!({
        "ply": it.ply,
        "move": it.line[0],
        "line": it.line,
        "length": (!is_open).then_some(it.ply - 1 + it.line.len()),
        "leftover": (!is_open).then(|| hand(it.leftover)),
        "extent": extent_name(it.extent),
        "open": it.extent != Extent::Best || it.is_cut_short,
        "variations": it.variations.iter().map(variation).collect::<Vec<_>>(),
    })
}

fn full(report: &Report) -> Value {
    let tried = |it: &Try| {
        json!({
            "ply": it.ply,
            "move": it.line[0],
            "refutation": it.refutations.first(),
            "line": it.line,
            "refutations": it.refutations,
            "unique": (it.is_settled || it.refutations.len() > 1).then(|| it.has_one_refutation()),
            "difficulty": it.difficulty,
            "open": it.refutations.is_empty(),
        })
    };
    let piece = |it: &Removal| json!({ "square": it.square, "effect": effect_name(it.effect), "ply": it.ply, "line": it.line });
    let needless = report.pieces.iter().filter(|it| it.effect == Effect::Needless);
    json!({
        "variations": report.solution.variations.iter().map(variation).collect::<Vec<_>>(),
        "tries": report.tries.iter().map(tried).collect::<Vec<_>>(),
        "needless": needless.map(|it| it.square).collect::<Vec<_>>(),
        "pieces": report.pieces.iter().map(piece).collect::<Vec<_>>(),
    })
}

#[derive(Default, Serialize)]
struct Moment<'a> {
    source: &'a str,
    ply: Option<usize>,
    sfen: Option<String>,
    verdict: &'static str,
    length: Option<usize>,
    line: &'a [Move],
    proved: bool,
    extent: Option<&'static str>,
    played: Option<Move>,
    missed: Option<bool>,
    error: Option<String>,
}

/// The lines for a game, or for why it was not scanned.
pub fn game(id: Option<&Id>, source: &str, game: Result<&Game, &Trouble>) -> String {
    let moment = |Chance { ply, position, solution, played, missed, .. }: &Chance| {
        let is_mate = solution.verdict == Verdict::Mate;
        let shown = (solution.extent != Extent::Unfinished).then_some(&solution.line[..]);
        named(
            id,
            Moment {
                source,
                ply: Some(*ply),
                sfen: Some(position.to_string()),
                verdict: if is_mate { "mate" } else { "unknown" },
                length: shown.map(<[Move]>::len),
                line: shown.unwrap_or_default(),
                proved: solution.proved,
                extent: is_mate.then(|| extent_name(solution.extent)),
                played: *played,
                missed: *missed,
                error: None,
            },
        )
    };
    match game {
        Ok(game) => game.wanted().map(moment).collect(),
        Err(trouble) => named(
            id,
            Moment {
                source,
                verdict: "invalid",
                error: Some(trouble.said(Words::PLAIN)),
                ..Moment::default()
            },
        ),
    }
}

#[derive(Default, Serialize)]
struct Judgement<'a> {
    source: &'a str,
    sfen: Option<String>,
    result: &'static str,
    ply: Option<usize>,
    reason: Option<&'static str>,
    message: String,
    moves: &'a [Move],
    reply: Option<Move>,
    better: &'a [Move],
    remarks: Vec<Remark<'a>>,
    proved: bool,
    nodes: u64,
    seconds: f64,
    error: Option<String>,
}

/// A grade, or why there is none. `words` must be English.
pub fn grade<'a>(
    source: &'a str,
    graded: Result<(&Work, &'a Graded), &Trouble>,
    words: Words,
) -> impl Serialize + use<'a> {
    let (work, graded) = match graded {
        Ok(both) => both,
        Err(trouble) => {
            return Judgement {
                source,
                result: "invalid",
                error: Some(trouble.said(words)),
                ..Judgement::default()
            };
        }
    };
    let (grade, (result, reason)) = (&graded.grade, graded.names());
    Judgement {
        source,
        sfen: Some(work.problem.position().to_string()),
        result,
        ply: matches!(result, "wrong" | "undecided").then_some(grade.ply),
        reason,
        message: graded.message(words, work),
        moves: &grade.moves,
        reply: grade.reply,
        better: &grade.better,
        remarks: grade.remarks.iter().map(remark).collect(),
        proved: grade.proved,
        nodes: grade.statistics.nodes,
        seconds: grade.statistics.elapsed.as_secs_f64(),
        error: None,
    }
}

pub fn outcome<'a>(source: &'a str, outcome: &'a Outcome, is_check: bool) -> impl Serialize + 'a {
    let (work, solution) = (outcome.work(), outcome.solution());
    let mate = solution.filter(|solution| solution.verdict == Verdict::Mate);
    let is_whole =
        |line: &[Move]| mate.is_some_and(|mate| mate.extent != Extent::Unfinished || mate.line != line);
    let shown = outcome.main_line().filter(|(line, _)| is_whole(line));
    let statistics = solution.map(|solution| solution.statistics).unwrap_or_default();
    Problem {
        source,
        sfen: work.map(|work| work.problem.position().to_string()),
        verdict: match solution.map(|solution| solution.verdict) {
            _ if work.is_none() => "invalid",
            Some(Verdict::Mate) => "mate",
            Some(Verdict::NoMate) => "nomate",
            Some(Verdict::Unknown) | None => "unknown",
        },
        length: shown.map(|(line, _)| line.len()),
        line: shown.map(|(line, _)| moves(line)).unwrap_or_default(),
        proved: mate.zip(shown).is_some_and(|(mate, (line, _))| mate.proved && mate.line.len() == line.len()),
        extent: mate.map(|mate| extent_name(mate.extent)),
        at_least: mate.map(|mate| mate.at_least),
        at_most: mate.and_then(|mate| mate.at_most),
        shorter: mate.map(|mate| moves(&mate.shorter)).unwrap_or_default(),
        departure: mate
            .and_then(|mate| mate.departure)
            .map(|it| Departure { ply: it.ply, reason: flaw_name(it.flaw) }),
        limit: solution.and_then(|solution| solution.limit).map(limit_name),
        leftover: shown.map(|(_, leftover)| hand(leftover)),
        nodes: statistics.nodes,
        seconds: statistics.elapsed.as_micros() as f64 / 1e6,
        error: outcome.trouble().map(|trouble| trouble.said(Words::PLAIN)),
        verified: solution.is_some_and(|solution| solution.verified == Some(true)),
        title: work.and_then(|work| work.record.title()),
        composer: work.and_then(|work| work.record.composer()),
        stated: work.and_then(|work| work.claims.length),
        recorded: work.map(|work| moves(&work.claims.solution)).unwrap_or_default(),
        notes: work.map(|work| work.notes(Words::PLAIN)).unwrap_or_default(),
        expected: outcome
            .fit()
            .map(|(expect, fit)| Expected { expect: expect.to_string(), met: fit.proved() }),
        soundness: is_check.then(|| match outcome {
            Outcome::Checked(_, report, is_full) => soundness(report, *is_full),
            _ => Soundness::default(),
        }),
    }
}
