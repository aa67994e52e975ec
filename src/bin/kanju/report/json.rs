//! Outcomes for programs. The fields are a promise: add to them, but never change one.

use kanju::check::{Block, Effect, Finding, LineSource, Open, Part, Removal, Report, Submission, Try};
use kanju::compose::{Change, Piece, Variant, Variants};
use kanju::format::Id;
use kanju::grade::Grade;
use kanju::scan::ScannedPosition;
use kanju::shogi::{Color, Hand, Square};
use kanju::solve::{Line, Statistics, Variation};
use kanju::{Mark, Move, Work, harmless};
use serde::Serialize;
use serde_json::{Value, json};

use super::words::{Words, name};
use super::{graded, notes, plain, view};
use crate::job::outcome::{Command, Listing, Made, Outcome};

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

/// The objects of an outcome: one, or for a game one for each position. `words` are those of the messages.
pub fn objects(words: Words, source: &str, command: Command, outcome: &Outcome) -> Vec<Value> {
    let mut objects = match (command, outcome) {
        (_, Outcome::Scanned(game)) if game.puzzles.compose => {
            game.problems().map(|(ply, work)| joined(json!({ "ply": ply }), variant(work))).collect()
        }
        (_, Outcome::Made(_, made)) => variants(made),
        (Command::Repair | Command::Extend, _) => {
            vec![json!({ "sfen": null, "line": [], "status": null, "changes": [] })]
        }
        (_, Outcome::Scanned(game)) => game.wanted().map(|it| scanned(Some(it))).collect(),
        (_, Outcome::Graded(work, found)) => vec![grade(words, Some((work, found)))],
        (Command::Scan, _) => vec![scanned(None)],
        (Command::Grade, _) => vec![grade(words, None)],
        (Command::Solve, _) => vec![problem(words, outcome)],
        (Command::Check, _) => vec![joined(problem(words, outcome), soundness(words, outcome))],
    };
    for object in &mut objects {
        *object = joined(json!({ "source": source }), object.take());
        object["error"] = json!(outcome.error().map(|error| words.error(error)));
    }
    objects
}

/// The lines of some objects, each led by the id that a table gives.
pub fn lines(id: Option<&Id>, objects: Vec<Value>) -> String {
    let named = |object| joined(id.map_or(json!({}), |id| json!({ "id": id })), object);
    objects.into_iter().map(|object| line(&named(object))).collect()
}

pub fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut first, second) {
        fields.extend(more);
    }
    first
}

fn hand(hand: Hand) -> String {
    if hand.is_empty() { String::new() } else { hand.to_string() }
}

fn effort(statistics: Statistics) -> Value {
    json!({ "nodes": statistics.nodes, "seconds": statistics.elapsed.as_micros() as f64 / 1e6 })
}

/// The fields of a mating line. One that stops before the mate is left out.
fn mating_line(line: Option<&Line>, is_proved: bool) -> Value {
    let whole = line.filter(|line| line.reaches_mate());
    json!({
        "length": whole.map(|line| line.len()),
        "line": whole.map_or(&[][..], |line| line),
        "proved": is_proved,
        "extent": line.and_then(Line::extent).map(name),
    })
}

fn problem(words: Words, outcome: &Outcome) -> Value {
    let work = outcome.work();
    let solution = outcome.solution();
    let (line, is_proved, recorded) = match outcome {
        Outcome::Checked(_, report, _) => {
            let recorded = (report.source == LineSource::Recorded).then_some(&report.main_line[..]);
            (Some(&report.main_line), report.is_length_proved(), recorded)
        }
        _ => {
            let line = solution.map(|it| &it.line);
            let taken = work.and_then(|work| {
                work.claims.other_readings.iter().find(|moves| line.is_some_and(|line| **line == moves[..]))
            });
            (line, solution.is_some_and(|it| it.proved), taken.map(Vec::as_slice))
        }
    };
    let bounds = solution.and_then(|it| it.decision.bounds());
    let head = json!({
        "sfen": work.map(|work| work.problem.position().to_string()),
        "verdict": solution.map_or(if work.is_some() { "unknown" } else { "invalid" }, |it| name(it.verdict)),
    });
    let rest = json!({
        "at_least": bounds.map(|it| it.at_least),
        "at_most": bounds.map(|it| it.at_most),
        "leftover": line.and_then(Line::leftover).map(hand),
        "shorter": solution.and_then(|it| it.shorter.as_deref()).unwrap_or_default(),
        "departure": solution.and_then(|it| it.departure).map(|it| json!({ "ply": it.ply, "reason": name(it.reason) })),
        "limit": solution.and_then(|it| if let kanju::solve::Decision::Unknown(limit, _) = it.decision { Some(limit) } else { None }).map(name),
        "verified": solution.is_some_and(|it| it.verified == Some(true)),
        "title": work.and_then(|work| work.record.title()),
        "composer": work.and_then(|work| work.record.composer()),
        "stated": work.and_then(|work| work.claims.length),
        "recorded": recorded.or(work.map(|work| &work.claims.solution[..])).unwrap_or_default(),
        "notes": work.map(|work| notes::all(words, work)).unwrap_or_default(),
    });
    let statistics = solution.map(|it| it.statistics).unwrap_or_default();
    let mut object = [mating_line(line, is_proved), rest, effort(statistics)].into_iter().fold(head, joined);
    if let Some(confirmed) = solution
        .and_then(|it| if let kanju::solve::Decision::Unknown(_, it) = it.decision { it } else { None })
    {
        let open = confirmed.open_defence.map(|(ply, mv)| json!({ "ply": ply, "move": mv }));
        object["confirmed"] = json!({ "plies": confirmed.plies, "of": confirmed.of, "open": open });
    }
    if let Some((expect, fit)) = outcome.fit() {
        object = joined(object, json!({ "expect": expect.to_string(), "met": fit.proved() }));
    }
    if let (
        Some(solution),
        Outcome::Solved(.., Listing::Lettered)
        | Outcome::Checked(.., Listing::Lettered | Listing::Manuscript),
    ) = (solution, outcome)
    {
        object["variations"] = variations(&solution.variations);
    }
    object
}

fn findings(findings: &[Finding]) -> Value {
    let object = |it: &Finding| {
        json!({
            "kind": name(it.kind),
            "ply": it.ply,
            "move": it.line.first(),
            "line": it.line,
            "extent": it.line.extent().map(name),
            "unsound": it.is_fault(),
            "note": plain::note(it),
            "under": it.under.map(|(index, relation)| json!({ "finding": index, "relation": name(relation) })),
        })
    };
    findings.iter().map(object).collect()
}

fn open_move(open: &Open) -> Value {
    json!({ "ply": open.ply, "move": open.mv, "at_least": open.at_least, "defence": open.defence })
}

fn soundness(words: Words, outcome: &Outcome) -> Value {
    let Outcome::Checked(_, report, listing) = outcome else {
        return json!({ "status": null, "findings": [], "suspicions": [], "open": [], "no_cook_within": null, "blocks": [], "left_open": [] });
    };
    let Report { open, blocks, left_open, .. } = &**report;
    let block = |it: &Block| json!({ "ply": it.ply, "move": it.mv, "terms": Value::from_iter(it.terms.iter().map(name)) });
    let mut object = json!({
        "status": name(report.status),
        "findings": findings(&report.findings),
        "suspicions": findings(&report.suspicions),
        "open": Value::from_iter(open.iter().map(open_move)),
        "no_cook_within": report.no_cook_within,
        "blocks": Value::from_iter(blocks.iter().map(block)),
        "left_open": Value::from_iter(left_open.iter().map(name)),
    });
    if left_open.contains(&Part::Unnamed) {
        object["refuted"] =
            report.refuted.iter().map(|(ply, mv)| json!({ "ply": ply, "move": mv })).collect();
    }
    if *listing == Listing::Manuscript {
        object["manuscript"] = json!(super::sheet(words, outcome).map(|sheet| sheet.manuscript));
    }
    report.submission.iter().map(submission).fold(object, joined)
}

fn variations(tree: &[Variation]) -> Value {
    let object = |it: &Variation| {
        json!({
            "ply": it.ply,
            "move": it.line[0],
            "line": it.line,
            "length": it.line.reaches_mate().then_some(it.ply - 1 + it.line.len()),
            "leftover": it.line.leftover().map(hand),
            "extent": it.line.extent().map(name),
            "open": !it.line.is_best() || it.is_cut_short,
            "variations": variations(&it.variations),
        })
    };
    tree.iter().map(object).collect()
}

fn submission(Submission { tries, pieces, .. }: &Submission) -> Value {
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
    let piece = |it: &Removal| {
        let (ply, line) = it.effect.evidence().map_or((1, &[][..]), |(ply, line)| (ply, line));
        let mut object = json!({ "square": it.square, "effect": name(&it.effect), "ply": ply, "line": line });
        if let Effect::Blemish(finding) = &it.effect {
            object["finding"] = findings(std::slice::from_ref(finding))[0].take();
        }
        object
    };
    let needless = pieces.iter().filter(|it| it.effect == Effect::Needless);
    json!({
        "tries": Value::from_iter(tries.iter().map(tried)),
        "needless": needless.map(|it| it.square).collect::<Vec<_>>(),
        "pieces": Value::from_iter(pieces.iter().map(piece)),
    })
}

/// The sound works row by row, the cooked ones, and the undecided ones if they were asked for.
fn variants(made: &Made) -> Vec<Value> {
    let Variants { sound, cooked, undecided, verified, .. } = &made.variants;
    let rows =
        sound.iter().zip(1..).flat_map(|(row, number)| row.iter().map(move |work| (work, Some(number))));
    let others = cooked.iter().chain(undecided.iter().filter(|_| made.lists_undecided));
    let object = |(work, row): (_, Option<usize>)| {
        joined(
            variant(work),
            json!({ "row": row, "undecided": undecided.len(), "verified": verified == &Some(true) }),
        )
    };
    rows.chain(others.map(|work| (work, None))).map(object).collect()
}

/// What `serve` says beside the objects of the works that were made.
pub fn summary(made: &Made) -> Value {
    let Variants { given, counts, statistics, .. } = &made.variants;
    joined(json!({ "given": name(given.status), "counts": counts, "error": null }), effort(*statistics))
}

fn variant(work: &Variant) -> Value {
    let letters = |((color, kind), _): (Piece, Square)| {
        let letters = view::kind_index(kind).map_or("", |at| view::KINDS[at].2);
        if color == Color::Black { letters.to_owned() } else { letters.to_lowercase() }
    };
    let change = |change: &Change| {
        json!({
            "kind": name(change),
            "from": change.before().map(|(_, square)| square),
            "old": change.before().map(letters),
            "to": change.after().map(|(_, square)| square),
            "new": change.after().map(letters),
        })
    };
    let object = json!({
        "sfen": work.position.to_string(),
        "line": work.line,
        "length": work.line.len(),
        "status": name(work.status),
        "changes": Value::from_iter(work.changes.iter().map(change)),
        "new_plies": work.new_plies,
        "findings": findings(&work.findings),
        "mended": findings(&work.mended),
        "sacrifices": work.merits.sacrifices,
        "captures": work.merits.captures,
        "tries": work.merits.tries,
    });
    joined(object, effort(work.statistics))
}

/// One position of a game, or the fields of a game that was not scanned.
fn scanned(scanned: Option<&ScannedPosition>) -> Value {
    let solution = scanned.map(|it| &it.solution);
    let head = json!({
        "ply": scanned.map(|it| it.ply),
        "sfen": scanned.map(|it| it.position.to_string()),
        "verdict": solution.map_or("invalid", |it| name(it.verdict)),
    });
    let mut rest = json!({
        "played": scanned.and_then(|it| it.played),
        "missed": scanned.and_then(|it| it.missed),
        "verified": solution.is_some_and(|it| it.verified == Some(true)),
    });
    if let Some(solution) = solution.filter(|it| !it.variations.is_empty()) {
        rest["variations"] = variations(&solution.variations);
    }
    let line = mating_line(solution.map(|it| &it.line), solution.is_some_and(|it| it.proved));
    joined(joined(head, line), rest)
}

/// A grade, or the fields of an answer that got none.
fn grade(words: Words, graded: Option<(&Work, &Grade)>) -> Value {
    let grade = graded.map(|(_, grade)| grade);
    let moves = |field: fn(&Grade) -> &[Move]| grade.map(field).unwrap_or_default();
    let object = json!({
        "sfen": graded.map(|(work, _)| work.problem.position().to_string()),
        "result": grade.map_or("invalid", |it| name(it.mark)),
        "ply": grade.filter(|it| matches!(it.mark, Mark::Wrong(_) | Mark::Undecided)).map(|it| it.ply),
        "reason": grade.and_then(|it| if let Mark::Wrong(mistake) = it.mark { Some(name(mistake)) } else { None }),
        "message": graded.map(|(work, grade)| graded::message(words, work, grade)).unwrap_or_default(),
        "moves": moves(|it| &it.moves),
        "reply": grade.and_then(|it| it.reply),
        "open": grade.and_then(|it| it.open.as_ref()).map(open_move),
        "better": moves(|it| &it.better),
        "remarks": findings(grade.map_or(&[], |it| &it.remarks)),
        "proved": grade.is_some_and(|it| it.proved),
        "verified": grade.is_some_and(|it| it.verified == Some(true)),
    });
    joined(object, effort(grade.map(|it| it.statistics).unwrap_or_default()))
}
