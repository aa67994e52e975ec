//! The words of a manuscript and of a full report against exhaustive search, in both languages.
//!
//! Each sentence is parsed, expanded to every move that it stands for, and replayed after each of them. Each escape
//! and each mate is then put to the [`Referee`]. A sentence that cannot be parsed fails the test.

mod full;
mod grammar;
mod manuscript;
mod reader;
mod referee;
mod themes;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use serde_json::{Value, json};

use self::grammar::{Grammar, KINDS, PHRASES};
use self::reader::{Replayed, ReportReader};
use self::referee::Referee;
use super::{naive, problem, scaled, tidy_mates};
use crate::report::{self, Words};
use crate::request::{Context, Job, Language, Layout, Outcome, Request, Runner};
use crate::shogi::{Color, Position};
use crate::{DefenderHand, Framing, Move, Options, Records, Solver, Work};

/// Requests, one on each line, whose reports have phrases that random ones seldom have, or in which moves that look
/// alike are not: a rook that is dropped at several distances, and blocks that are then moved or taken.
const RARE: &str = include_str!("rare.jsonl");

/// Writes reports and reads them.
struct Proofreader {
    runner: Runner,
    /// The longest mate that the referee measures.
    horizon: usize,
    /// Each phrase that was read, and whether in Japanese.
    met: BTreeSet<(&'static str, bool)>,
    confirmed: [usize; 2],
}

impl Proofreader {
    fn new(horizon: usize) -> Self {
        Self { runner: Runner::default(), horizon, met: BTreeSet::new(), confirmed: [0; 2] }
    }

    /// Checks a work with the fields of a request, and reads all four reports.
    fn check(&mut self, fields: &Value) {
        let mut request = json!({
            "command": "check", "full": true, "threads": 1, "hash": 8, "time": 0, "defender_hand": "given",
        });
        request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let request: Request = serde_json::from_value(request).unwrap();
        let outcome = self.runner.run(&Job::new(&request, &Context::default()).unwrap());
        let Outcome::Checked(work, found, _) = outcome else { return };
        if !found.main_line.reaches_mate() {
            return;
        }
        let mut referee = Referee::new(work.problem.attacker(), self.horizon);
        for layout in [Layout::Manuscript, Layout::Lettered] {
            for language in [Language::En, Language::Ja] {
                let words = Words::new(language, None);
                let sheet =
                    report::sheet(words, &Outcome::Checked(work.clone(), found.clone(), layout)).unwrap();
                let text = report::text::sheet("", &sheet);
                let body = match layout {
                    Layout::Manuscript => &sheet.manuscript.join("\n"),
                    _ => text.split_once(&words.diagram(work.problem.position())).unwrap().1,
                };
                let main = &found.main_line;
                let read =
                    catch_unwind(AssertUnwindSafe(|| read(&mut referee, &work, main, words, layout, body)));
                for phrase in read.unwrap_or_else(|_| panic!("{fields}\n{text}")) {
                    self.met.insert((phrase, language == Language::Ja));
                }
                if (layout, language) == (Layout::Manuscript, Language::Ja) {
                    assert_reads_back(&text, &work, &found.main_line);
                }
            }
        }
        self.confirmed = [0, 1].map(|at| self.confirmed[at] + referee.confirmed[at]);
    }
}

/// Reads the `body` of a report, which follows its diagram, and gives the names of its phrases.
fn read(
    referee: &mut Referee,
    work: &Work,
    main: &[Move],
    words: Words,
    layout: Layout,
    body: &str,
) -> BTreeSet<&'static str> {
    let mut reader = ReportReader {
        words,
        grammar: Grammar { is_japanese: words.language == Language::Ja },
        is_manuscript: layout == Layout::Manuscript,
        attacker: work.problem.attacker(),
        referee,
        main: Replayed::new(work.problem.position().clone()),
        letters: BTreeMap::new(),
        met: BTreeSet::new(),
    };
    match layout {
        Layout::Manuscript => reader.manuscript(&body.lines().collect::<Vec<_>>(), main),
        _ => reader.full_report(body),
    }
    reader.met
}

fn assert_reads_back(manuscript: &str, work: &Work, main: &[Move]) {
    let record = Records::new(manuscript.as_bytes(), DefenderHand::Auto).next().unwrap();
    let record = record.unwrap_or_else(|error| panic!("{error}\n{manuscript}"));
    let again =
        Work::from_record(record, Framing { mating_moves_solve: true, ..Framing::default() }).unwrap();
    assert_eq!(again.problem, work.problem, "{manuscript}");
    assert!(again.claims.readings().any(|reading| reading == main), "{manuscript}");
}

/// Some random checks and replies, with a move that gives no check now and then.
fn random_line(rng: &mut Rng, root: &Position) -> Vec<Move> {
    let mut line = Vec::new();
    for _ in 0..rng.usize(1..6) {
        let position = root.after_line(&line);
        let moves = if rng.u8(..8) == 0 { position.legal_moves() } else { naive::moves(&position) };
        line.extend(rng.choice(moves));
    }
    line
}

/// A request about `root`. Some have a solution, right or wrong, or a stated length; in some White attacks or the
/// defender begins; and some have so few nodes that much stays open.
fn varied(rng: &mut Rng, root: Position) -> Value {
    let quick = Options { nodes: Some(3000), ..Options::default() };
    let mut line = match rng.u8(..4) {
        0 => random_line(rng, &root),
        1 => Solver::new(1, 1).unwrap().solve(&problem(&root), &quick).line.to_vec(),
        _ => Vec::new(),
    };
    let is_defender_first = line.len() == 1 && root.after_line(&line).in_check();
    let root = if is_defender_first { root.after_line(&std::mem::take(&mut line)) } else { root };
    let is_turned = rng.u8(..4) == 0;
    let line: Vec<_> = line.into_iter().map(|mv| if is_turned { mv.rotated() } else { mv }).collect();
    json!({
        "sfen": if is_turned { root.rotated() } else { root }.to_string(),
        "solution": (!line.is_empty()).then_some(line),
        "stated": (rng.u8(..12) == 0).then(|| 2 * rng.u8(1..4) + 1),
        "checked_side_defends": is_defender_first,
        "nodes": if rng.u8(..5) == 0 { rng.u64(200..3000) } else { 30_000 },
    })
}

#[test]
fn every_sentence_is_true_of_each_move_that_it_stands_for() {
    let mut proofreader = Proofreader::new(5);
    for fields in RARE.lines() {
        let mut fields: Value = serde_json::from_str(fields).unwrap();
        // What a limit leaves open changes with the search, so a request without one is made at many.
        let sweep = (4..14).flat_map(|bits| [2 << bits, 3 << bits]);
        for nodes in fields["nodes"].as_u64().map_or_else(|| sweep.collect(), |nodes| vec![nodes]) {
            fields["nodes"] = nodes.into();
            proofreader.check(&fields);
        }
    }
    let mut rng = Rng::with_seed(30);
    for root in tidy_mates(30, 9).take(scaled(60)) {
        // With a full hand the defender has more blocks.
        let root = if rng.bool() { root.with_rest_in_hand(Color::White) } else { root };
        proofreader.check(&varied(&mut rng, root));
    }
    let all = PHRASES.iter().chain(KINDS).flat_map(|phrase| [(phrase.0, false), (phrase.0, true)]);
    // A block by a piece on the board is hardly ever futile where the drops are not, and all go alike. The name for
    // that case has a test beside the code that gives it.
    let unmet: Vec<_> =
        all.filter(|phrase| phrase.0 != "any-drop" && !proofreader.met.contains(phrase)).collect();
    assert!(unmet.is_empty(), "no report had {unmet:?}");
    assert!(proofreader.confirmed.iter().all(|&count| count > 200), "{:?}", proofreader.confirmed);
}

/// Set `KANJU_TEST_WORKS` to a file with an SFEN on each line, which may be followed by its solution.
#[test]
#[ignore = "it needs a list of works"]
fn every_sentence_about_a_list_of_works_can_be_replayed() {
    let list = std::fs::read_to_string(std::env::var("KANJU_TEST_WORKS").unwrap()).unwrap();
    let mut proofreader = Proofreader::new(3);
    for sfen in list.lines() {
        proofreader.check(&json!({ "sfen": sfen, "nodes": 200_000, "hash": 32 }));
    }
    println!("confirmed: {:?} escapes and lengths", proofreader.confirmed);
}
