//! The sheet of a check of soundness: the status and the faults, the main line, and then the rest.

use crate::check::{Block, Finding, LineSource, Report, Term};
use crate::{Move, Status, Verdict, Work};

use super::finding::finding;
use super::manuscript_form::ManuscriptForm;
use super::sheet::{Role, Sheet, SheetEntry, Tone};
use super::words::{Words, name, say};
use super::{faults, lettered, manuscript, names, notes, open, solved, themes};
use crate::request::Layout;

/// The most plies that a remark lists.
const MOST_LISTED: usize = 6;

pub fn sheet(words: Words, work: &Work, report: &Report, layout: Layout) -> Sheet {
    let mut sheet = Sheet::of_work(words, work);
    sheet.note_effort(report.solution.statistics);
    sheet.headline = open::status(words, report);
    sheet.tone = match report.status {
        Status::Sound => Tone::Good,
        Status::Unsound => Tone::Bad,
        Status::Undecided | Status::AlreadyMate => Tone::Open,
    };
    let main = &report.main_line;
    let found = |wanted: &dyn Fn(&Finding) -> bool| -> Vec<_> {
        report.findings.iter().filter(|it| wanted(it)).map(|it| finding(&sheet, main, it)).collect()
    };
    let faults = faults::entries(&sheet, report);
    let blemishes = found(&|it| !it.is_fault() && !report.is_routine(it));
    let routine = found(&|it| report.is_routine(it));
    let suspicions = report.suspicions.iter().map(|it| finding(&sheet, main, it)).collect();
    let mut line = sheet.line(Role::Main, String::new(), &[], 1, main);
    let variations = lettered::variations(&sheet, &mut line, &report.solution.variations, layout);
    let tries =
        report.submission.as_ref().map(|submission| lettered::tries(&sheet, &mut line, &submission.tries));

    sheet.add(
        String::new(),
        open::summary(&sheet, report)
            .into_iter()
            .chain(solved::confirmed(&sheet, work, &report.solution))
            .chain(notes::on_checked_side(words, work).map(SheetEntry::remark))
            .collect(),
    );
    sheet.add(say!(words, "faults"), faults);
    let title = match report.source {
        LineSource::Recorded if main.reaches_mate() => "main-line",
        LineSource::Recorded => "recorded-line",
        LineSource::Found => "main-line-found",
        LineSource::Provisional => "main-line-provisional",
    };
    if !main.is_empty() {
        sheet.add(say!(words, title), vec![line]);
    } else if report.solution.verdict != Verdict::NoMate {
        sheet.add(String::new(), vec![SheetEntry::remark(solved::headline(words, &report.solution).0)]);
    }
    sheet.add(say!(words, "suspicions"), suspicions);
    sheet.add(say!(words, "blemishes"), blemishes);
    sheet.add(say!(words, "remarks"), remarks(&sheet, report));
    themes::add(&mut sheet, &report.themes, |_| true);
    open::add(&mut sheet, report);
    sheet.add_aside(say!(words, "routine-title"), routine);
    lettered::add_variations(&mut sheet, variations, layout);
    if let Some(submission) = report.submission.as_ref().filter(|_| main.reaches_mate()) {
        lettered::add_pieces(&mut sheet, main, &submission.pieces);
    }
    sheet.add(say!(words, "tries"), tries.unwrap_or_default());
    if layout == Layout::Manuscript {
        sheet.manuscript = manuscript::paragraphs(&sheet, report);
        sheet.form = ManuscriptForm::new(words, work);
    }
    sheet
}

/// The main line's own blocks, and one short line for each kind of defence that is passed over.
fn remarks(sheet: &Sheet, report: &Report) -> Vec<SheetEntry> {
    let words = sheet.words;
    let main = &report.main_line;
    let mut entries = Vec::new();
    for block in report.blocks.iter().filter(|block| main.get(block.ply - 1) == Some(&block.mv)) {
        let terms = terms(words, block);
        entries.push(
            SheetEntry::at(Role::Remark, say!(words, "ply", ply = block.ply), main, block.ply, &[block.mv])
                .ending(terms),
        );
    }
    for (id, last) in [("futile-blocks", Term::Mudaai), ("sending-back", Term::GenkeiFukki)] {
        let blocks: Vec<_> = report.blocks.iter().filter(|block| block.terms.last() == Some(&last)).collect();
        let plies =
            blocks.chunk_by(|one, next| one.ply == next.ply).map(|blocks| futile_blocks(sheet, main, blocks));
        let plies = words.first_few(plies, MOST_LISTED);
        entries.extend((!blocks.is_empty()).then(|| SheetEntry::remark(say!(words, id, plies = plies))));
    }
    let routine =
        words.plies(report.findings.iter().filter(|it| report.is_routine(it)).map(|it| it.ply), MOST_LISTED);
    entries.extend(
        (!routine.is_empty()).then(|| SheetEntry::remark(say!(words, "routine-defences", plies = routine))),
    );
    entries
}

fn terms(words: Words, block: &Block) -> String {
    let has = |term| block.terms.contains(&term);
    if has(Term::Chuai) && has(Term::GenteiAi) {
        return say!(words, "term-gentei-chuai");
    }
    words.list(block.terms.iter().map(|term| say!(words, format!("term-{}", name(term)))))
}

/// Names the futile blocks of one ply, since the main line may have a real block there too.
fn futile_blocks(sheet: &Sheet, main: &[Move], blocks: &[&Block]) -> String {
    let words = sheet.words;
    let ply = blocks[0].ply;
    let before = &main[..ply - 1];
    let blocks: Vec<_> = blocks.iter().map(|block| block.mv).collect();
    let write = |mv| words.moves(&sheet.start, before, &[mv]).concat();
    let names = names::defences(words, &sheet.start.after_legal(before), &blocks, &[], write);
    say!(words, "futile-at", ply = ply, blocks = names.join(&say!(words, "short-list-gap")))
}
