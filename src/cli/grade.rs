//! Running `grade`.

use std::io::{self, Write};

use kanju::{Grade, Mark, Mistake, Move, Notation, Position};
use serde::Serialize;

use super::exit::{Exit, complain};
use super::inputs::{self, Job, Work};
use super::text::{harmless, terms, written};
use super::{arguments, json};

#[derive(Default, Serialize)]
struct Judgement<'a> {
    source: &'a str,
    sfen: Option<String>,
    result: &'static str,
    ply: Option<usize>,
    reason: Option<&'static str>,
    message: String,
    moves: Vec<String>,
    reply: Option<String>,
    better: Vec<String>,
    remarks: Vec<json::Remark<'a>>,
    proved: bool,
    nodes: u64,
    seconds: f64,
    error: Option<&'a str>,
}

/// The readings of an answer as far as it is legal, and what is illegal about the move after that.
struct Answer {
    readings: Vec<Vec<Move>>,
    illegal: Option<String>,
}

fn prepare(arguments: &arguments::Grade) -> (String, Result<(Work, Answer), String>) {
    let mut jobs = Vec::new();
    inputs::read(
        std::slice::from_ref(&arguments.problem),
        arguments.common.framing(true),
        None,
        &mut |job| {
            jobs.push(job);
            jobs.len() < 2
        },
    );
    let Ok([Job { source, work, .. }]) = <[Job; 1]>::try_from(jobs) else {
        return (arguments.problem.display().to_string(), Err("it holds more than one problem".to_owned()));
    };
    let with_answer = |work: Work| match work.problem.position().read_answer(&arguments.moves.join(" ")) {
        (readings, Some(cause)) if !cause.is_illegal_move() => {
            Err(format!("ply {} of the answer: {cause}", readings[0].len() + 1))
        }
        (readings, illegal) => {
            Ok((work, Answer { readings, illegal: illegal.map(|error| error.to_string()) }))
        }
    };
    (source, work.and_then(with_answer))
}

pub fn run(arguments: &arguments::Grade) -> io::Result<Exit> {
    let (common, mut out) = (&arguments.common, io::stdout().lock());
    let (source, prepared) = prepare(arguments);
    let (work, answer) = match prepared {
        Ok(prepared) => prepared,
        Err(cause) => {
            complain(&format!("{source}: {cause}"));
            if common.json {
                let invalid = Judgement {
                    source: &source,
                    result: "invalid",
                    error: Some(&cause),
                    ..Judgement::default()
                };
                out.write_all(json::line(&invalid).as_bytes())?;
            }
            return Ok(Exit::BadInput);
        }
    };
    let (options, start) = (common.options(), work.problem.position());
    let mut grade = super::solver(common.hash as usize, common.threads())?.grade_readings(
        &work.problem,
        &work.claims,
        &answer.readings,
        &options,
    );
    if answer.illegal.is_some() && !matches!(grade.mark, Mark::Wrong(_)) {
        (grade.mark, grade.reply, grade.ply) = (Mark::Wrong(Mistake::Illegal), None, grade.moves.len() + 1);
    }
    let (result, reason, exit) = match grade.mark {
        Mark::Correct => ("correct", None, Exit::Success),
        Mark::Partial if arguments.whole => ("wrong", Some("not-mate"), Exit::Faulty),
        Mark::Partial => ("partial", None, Exit::Partial),
        Mark::Wrong(mistake) => ("wrong", Some(reason(mistake)), Exit::Faulty),
        Mark::Undecided => ("undecided", None, Exit::Undecided),
    };
    let notation = common.notation();
    let message = message(&grade, start, &answer, notation, arguments.whole);
    if common.json {
        let judgement = Judgement {
            source: &source,
            sfen: Some(start.to_string()),
            result,
            ply: matches!(exit, Exit::Faulty | Exit::Undecided).then_some(grade.ply),
            reason,
            message,
            moves: json::moves(&grade.moves),
            reply: grade.reply.map(|mv| mv.to_string()),
            better: json::moves(&grade.better),
            remarks: grade.remarks.iter().map(json::remark).collect(),
            proved: grade.proved,
            nodes: grade.statistics.nodes,
            seconds: grade.statistics.elapsed.as_secs_f64(),
            error: None,
        };
        out.write_all(json::line(&judgement).as_bytes())?;
    } else {
        work.notes.iter().try_for_each(|note| writeln!(out, "Note: {}", harmless(note)))?;
        for remark in &grade.remarks {
            let mv =
                written(notation, start, &grade.moves, remark.ply, &grade.moves[remark.ply - 1..remark.ply]);
            writeln!(out, "Ply {}: {mv} is accepted as {}.", remark.ply, terms(remark))?;
        }
        writeln!(out, "{}", harmless(&message))?;
    }
    Ok(if options.cancel.is_cancelled() { Exit::Interrupted } else { exit })
}

fn reason(mistake: Mistake) -> &'static str {
    match mistake {
        Mistake::Illegal => "illegal",
        Mistake::NoCheck => "no-check",
        Mistake::Escapes => "escapes",
        Mistake::SlowMate => "slow-mate",
        Mistake::Repetition => "repetition",
        _ => "not-longest-defence",
    }
}

fn message(grade: &Grade, start: &Position, answer: &Answer, notation: Notation, whole: bool) -> String {
    let (ply, moves) = (grade.ply, &grade.moves);
    let at = |ply, line: &[Move]| written(notation, start, moves, ply, line);
    let (played, better) = (at(ply, moves.get(ply - 1..ply).unwrap_or_default()), at(ply, &grade.better));
    let reply = |ply| at(ply, grade.reply.as_slice());
    let best_reply = if grade.reply.is_some() {
        format!(" The defender's best reply is {}.", reply(ply))
    } else {
        String::new()
    };
    let why = match grade.mark {
        Mark::Correct => return "Correct 正解.".to_owned(),
        Mark::Partial if whole => return format!("Wrong 不正解: it is not yet mate.{best_reply}"),
        Mark::Partial => return format!("Right so far, but not yet mate.{best_reply}"),
        Mark::Undecided => return format!("Undecided: ply {ply} could not be judged within the limits."),
        Mark::Wrong(Mistake::Illegal) => answer.illegal.clone().unwrap_or_default(),
        Mark::Wrong(Mistake::NoCheck) => format!("{played} gives no check"),
        Mark::Wrong(Mistake::Escapes) => format!("after {played} the defender escapes by {}", reply(ply + 1)),
        Mark::Wrong(Mistake::SlowMate) => {
            format!("from {played} on, it is a needlessly slow mate in a variation; right is {better}")
        }
        Mark::Wrong(Mistake::Repetition) => format!("{played} repeats a position for the fourth time"),
        Mark::Wrong(_) => format!("{played} is not the longest defence; right is {better}"),
    };
    format!("Wrong 不正解 at ply {ply}: {why}.")
}
