//! The fields that a site shows its users as they are: a message, and moves as people write them.

use kanju::Move;
use kanju::check::Finding;
use serde_json::{Value, json};

use super::words::Words;
use super::{finding, graded};
use crate::job::outcome::Outcome;

/// `message`, and in `written` the moves of each field under its own name.
pub fn fields(words: Words, outcome: &Outcome) -> Value {
    if let Outcome::Graded(work, grade) = outcome {
        let at = |ply, line: &[Move]| graded::moves(words, work, grade, ply, line);
        // A refutation follows the wrong move, and a best reply takes its ply.
        let reply_ply = grade.ply + usize::from(grade.ply <= grade.moves.len());
        return json!({ "written": {
            "moves": at(1, &grade.moves),
            "reply": at(reply_ply, grade.reply.as_slice()).pop(),
            "better": at(grade.ply, &grade.better),
            "remarks": graded::remarks(words, work, grade),
        } });
    }
    let Some(sheet) = super::sheet(words, outcome) else {
        return json!({ "message": outcome.error().map(|error| words.error(error)) });
    };
    let line = |line: &[Move]| words.moves(&sheet.start, &[], line);
    let written = match outcome {
        Outcome::Solved(_, solution, _) => json!({ "line": line(&solution.line) }),
        Outcome::Checked(_, report, _) => {
            let finding = |it: &Finding| {
                let entry = finding::finding(&sheet, &report.main_line, it);
                json!({ "kind": entry.label, "line": sheet.written(&entry), "note": entry.ending })
            };
            let all = |findings: &[Finding]| Value::from_iter(findings.iter().map(finding));
            json!({ "line": line(&report.main_line), "findings": all(&report.findings), "suspicions": all(&report.suspicions) })
        }
        _ => json!({}),
    };
    json!({ "message": sheet.headline, "written": written })
}
