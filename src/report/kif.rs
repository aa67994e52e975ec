//! A sheet as a KIF: the input's own record, with the sheet's lines added as commented branches.

use crate::Work;
use crate::compose::Variant;
use crate::format::{DEFENDER_FIRST, Kif, Record, Tree};

use super::manuscript_form;
use super::sheet::{Role, Sheet, SheetEntry};
use super::words::say;
use crate::request::{Command, Outcome};

/// The headers that stay true of a work when it is repaired or extended: its title, its composer, and who begins.
const KEPT_HEADERS: [&str; 5] = ["作品名", "表題", "題名", "作者", DEFENDER_FIRST[0]];
/// The headers that describe the diagram and its line, and are written afresh for a new work.
const DROPPED_HEADERS: [&str; 3] = ["手数", "手合割", "駒箱"];
const WORK_PREFIX: &str = "原図の";
const GAME_PREFIX: &str = "元の棋譜の";

/// The text has CR LF, as the programs that read it expect.
pub fn text(kif: &Kif) -> String {
    kif.to_string().replace('\n', "\r\n")
}

/// A text with the line that says that it is in UTF-8.
pub fn utf8(text: &str) -> String {
    format!("#KIF version=2.0 encoding=UTF-8\r\n{text}")
}

/// One KIF, or one for each new work that is sound.
pub fn of_outcome(outcome: &Outcome, sheet: &Sheet) -> Vec<Kif> {
    match outcome {
        Outcome::Scanned(game) if game.scanning.compose => {
            of_new_works(inherited(Kif::from(&*game.record), |_| false, GAME_PREFIX), sheet)
        }
        Outcome::ProblemSet(_) => {
            let blank = Kif::from(&Record::game(sheet.start.clone(), Vec::new()));
            // They get no comment, since that would give the answer away.
            let problems = sheet.entries().filter_map(|entry| entry.work.as_ref());
            problems.map(|problem| of_new_work(&blank, problem)).collect()
        }
        Outcome::Scanned(game) => vec![annotated(Kif::from(&*game.record), sheet)],
        Outcome::Made(work, made) => {
            let source = inherited(work.kif(), stays_true, WORK_PREFIX);
            let mut kifs = of_new_works(source.clone(), sheet);
            // A repair keeps the solution, so the author's comment on the diagram still gives its aim.
            let is_same_work = made.command == Command::Repair && !made.lists_hands;
            for kif in kifs.iter_mut().filter(|_| is_same_work) {
                kif.tree.comment_first(Tree::ROOT, source.tree[Tree::ROOT].comments.clone());
            }
            kifs
        }
        _ => Vec::from_iter(outcome.work().map(|work| of_work(work, sheet))),
    }
}

/// Where a work is to be sent, and what it aims at, stay true too.
fn stays_true(header: &str) -> bool {
    KEPT_HEADERS.contains(&header) || manuscript_form::is_place(header)
}

/// `source` with the headers that a work which is made from it gets. All that are not kept, such as where it was
/// published and whether it is sound, are facts about the source, so their names get a `prefix` that says so.
fn inherited(mut source: Kif, is_kept: fn(&str) -> bool, prefix: &str) -> Kif {
    inherit(&mut source.headers, is_kept, prefix);
    source
}

/// Makes a work's headers those of a work that is repaired or extended from it.
pub(crate) fn inherit_from_work(headers: &mut Vec<(String, String)>) {
    inherit(headers, stays_true, WORK_PREFIX);
}

fn inherit(headers: &mut Vec<(String, String)>, is_kept: fn(&str) -> bool, prefix: &str) {
    headers.retain(|(name, _)| !DROPPED_HEADERS.contains(&name.as_str()));
    for (name, _) in headers.iter_mut().filter(|(name, _)| !is_kept(name) && !name.starts_with(prefix)) {
        name.insert_str(0, prefix);
    }
}

/// Each has the headers of `source`. The first also lists the others, since it may be the only one saved.
fn of_new_works(source: Kif, sheet: &Sheet) -> Vec<Kif> {
    let mut kifs = Vec::<Kif>::new();
    for entry in sheet.entries() {
        let Some(work) = entry.work.as_ref().filter(|work| work.status == crate::Status::Sound) else {
            continue;
        };
        let mut kif = of_new_work(&source, work);
        let told = comment(sheet, &[&entry.label], &sheet.written(entry), entry);
        kifs.first_mut()
            .into_iter()
            .for_each(|first| first.tree.remark(Tree::ROOT, format!("{told} {}", work.position)));
        kif.tree.remark(Tree::ROOT, told);
        kifs.push(kif);
    }
    kifs
}

fn of_new_work(source: &Kif, work: &Variant) -> Kif {
    let mut kif = source.clone();
    kif.position = work.position.clone();
    kif.is_problem = true;
    kif.headers.push(("手数".to_owned(), work.line.len().to_string()));
    kif.tree = Tree::default();
    kif.tree.set_main_line(&work.line);
    kif
}

/// The author's solution stays the main line. Only a work without one gets the sheet's.
pub(crate) fn of_work(work: &Work, sheet: &Sheet) -> Kif {
    let mut kif = work.kif();
    let claims = &work.claims;
    let has_none = claims.solution.is_empty() && claims.illegal_move.is_none();
    let main = sheet.entries().find(|entry| entry.role == Role::Main && entry.is_mate);
    if let Some(main) = main.filter(|main| has_none || claims.other_readings.contains(&main.moves)) {
        kif.tree.set_main_line(&main.moves);
    }
    annotated(kif, sheet)
}

fn annotated(mut kif: Kif, sheet: &Sheet) -> Kif {
    // What Kanju said about an earlier state of the record may no longer be true.
    kif.tree.forget_remarks();
    kif.tree.adding_remarks(|tree| annotate(tree, sheet));
    kif
}

fn annotate(tree: &mut Tree, sheet: &Sheet) {
    let main_line: Vec<_> = tree.main_line().collect();
    let mut summary: Vec<_> = sheet.taken.iter().chain([&sheet.headline]).cloned().collect();
    for section in &sheet.sections {
        for entry in &section.entries {
            if entry.role == Role::Remark {
                summary.push(comment(sheet, &[&section.title, &entry.label], &sheet.written(entry), entry));
                continue;
            }
            let start = main_line[entry.game_ply.unwrap_or(0)];
            let nodes = tree.add_line(start, &entry.path());
            let own = &nodes[entry.before.len()..];
            let (node, label) = match entry.role {
                // The line that Kanju found is named where it leaves the author's.
                Role::Main => {
                    let fork = own.iter().zip(1..).find(|&(node, ply)| main_line.get(ply) != Some(node));
                    (fork.map(|(node, _)| node), say!(sheet.words, "main-line-found"))
                }
                _ => (own.get(entry.subject).or(own.last()), entry.label.clone()),
            };
            // What is said of a try is about its last move, so it needs the moves.
            let moves =
                if entry.role == Role::Branch && !entry.is_mate { sheet.written(entry) } else { Vec::new() };
            node.inspect(|&&node| tree.remark(node, comment(sheet, &[&label], &moves, entry)));
            if matches!(entry.role, Role::Fault | Role::Finding) && entry.game_ply.is_none() {
                summary.push(comment(sheet, &[&entry.label], &sheet.written(entry), entry));
            }
        }
    }
    summary.into_iter().for_each(|line| tree.remark(Tree::ROOT, line));
}

/// An entry as one sentence that stands by itself.
fn comment(sheet: &Sheet, labels: &[&String], moves: &[String], entry: &SheetEntry) -> String {
    let moves = moves.join(" ");
    let body = match entry.ending.is_empty() || moves.is_empty() {
        true => moves + &entry.ending,
        false => format!("{moves} {}", say!(sheet.words, "set-off", text = &entry.ending)),
    };
    let parts =
        labels.iter().map(|label| label.as_str()).chain([body.as_str()]).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(&say!(sheet.words, "label-gap"))
}
