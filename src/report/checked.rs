//! The sheet of a check of soundness: the status and the faults, the main line, and then the rest.

use kanju::{Detail, Extent, Finding, FindingKind, Move, Progress, Report, Status, Verdict};

use super::outcome::Work;
use super::sheet::{Entry, Role, Sheet, Tone};
use super::words::{Words, say};
use super::{lettered, solved};
use crate::defaults::status_name;

/// The plies that a short line lists.
const MOST_LISTED: usize = 6;

pub fn sheet(words: Words, source: &str, work: &Work, report: &Report, is_full: bool) -> Sheet {
    let mut sheet = Sheet::of_work(words, source, work);
    sheet.note_effort(report.solution.statistics);
    sheet.headline = say!(words, format!("status-{}", status_name(report.status)));
    sheet.tone = match report.status {
        Status::Sound => Tone::Good,
        Status::Unsound => Tone::Bad,
        Status::Undecided => Tone::Open,
    };
    let main = &report.main_line;
    let found = |wanted: &dyn Fn(&Finding) -> bool| -> Vec<_> {
        report
            .findings
            .iter()
            .filter(|it| wanted(it))
            .map(|it| finding(&sheet, work, main, it, false))
            .collect()
    };
    let faults = found(&|it| it.unsound);
    let [blemishes, routine] =
        [false, true].map(|routine| found(&|it| !it.unsound && is_routine(report, it) == routine));
    let suspicions = report.suspicions.iter().map(|it| finding(&sheet, work, main, it, true)).collect();
    let (title, mut line) = main_line(&sheet, work, report);
    let variations = lettered::variations(&sheet, &mut line, &report.solution.variations, is_full);
    let tries = lettered::tries(&sheet, &mut line, &report.tries);

    sheet.add(say!(words, "faults"), faults);
    match report.solution.verdict {
        _ if !main.is_empty() => sheet.add(title, vec![line]),
        Verdict::NoMate => {}
        _ => sheet.add(String::new(), vec![Entry::remark(solved::headline(words, &report.solution).0)]),
    }
    sheet.add(say!(words, "suspicions"), suspicions);
    sheet.add(say!(words, "blemishes"), blemishes);
    sheet.add(say!(words, "remarks"), remarks(&sheet, report));
    sheet.add(say!(words, "still-open"), open(&sheet, report));
    sheet.add_aside(say!(words, "routine-title"), routine);
    if is_full {
        sheet.add(say!(words, "variations"), variations);
        sheet.add(say!(words, "tries"), tries);
        lettered::add_pieces(&mut sheet, main, &report.pieces);
    } else {
        sheet.add_aside(say!(words, "variations"), variations);
    }
    sheet
}

fn main_line(sheet: &Sheet, work: &Work, report: &Report) -> (String, Entry) {
    let (words, main, solution) = (sheet.words, &report.main_line, &report.solution);
    let line = Entry::at(Role::Main, String::new(), &[], 1, main);
    if solution.verdict != Verdict::Mate {
        (say!(words, "recorded-line"), line)
    } else if *main == work.claims.solution {
        (say!(words, "main-line"), sheet.mating(line, Extent::Best))
    } else if solution.proved || *main != solution.line {
        (say!(words, "main-line-found"), sheet.mating(line, Extent::Best))
    } else {
        (say!(words, "main-line-provisional"), sheet.mating(line, solution.extent))
    }
}

/// Whether a finding is an equal last defence, or an equal block on the main line's square.
fn is_routine(report: &Report, finding: &Finding) -> bool {
    let (ply, to) = (finding.ply, finding.line.first().map(|mv| mv.to()));
    let is_like_block = || {
        let played = report.main_line.get(ply - 1);
        report
            .blocks
            .iter()
            .any(|block| block.ply == ply && Some(&block.mv) == played && Some(block.mv.to()) == to)
    };
    let is_plain = finding.kind == FindingKind::Hendou && finding.detail.is_none();
    is_plain && (ply + 1 == report.main_line.len() || is_like_block())
}

/// What a running check has just found, if anything.
pub fn live_entry(sheet: &Sheet, work: &Work, progress: &Progress) -> Option<Entry> {
    let found = progress.finding.as_ref().or(progress.suspicion.as_ref())?;
    Some(finding(sheet, work, &progress.line, found, progress.finding.is_none()))
}

fn finding(sheet: &Sheet, work: &Work, main: &[Move], finding: &Finding, is_suspected: bool) -> Entry {
    let words = sheet.words;
    let kind = say!(words, format!("finding-{}", finding.kind.name()));
    let kind = if is_suspected { say!(words, "suspected", kind = kind) } else { kind };
    let label = match finding.kind {
        FindingKind::Futsumi | FindingKind::Hayazume => kind,
        _ => say!(words, "finding", ply = finding.ply, kind = kind),
    };
    let entry = Entry::at(
        if finding.unsound { Role::Fault } else { Role::Finding },
        label,
        main,
        finding.ply,
        &finding.line,
    );
    let entry = match finding.extent {
        // A dual is shown against the main line's defences. Its detail says if another lasts longer.
        Some(_) if finding.detail == Some(Detail::LongerDefence) => sheet.mating(entry, Extent::Best),
        Some(Extent::Bare) if finding.kind == FindingKind::Dual => sheet.mating(entry, Extent::Bounded),
        Some(extent) => sheet.mating(entry, extent),
        None if finding.kind == FindingKind::Futsumi && !finding.line.is_empty() => {
            entry.ending(say!(words, "escapes"))
        }
        None => entry,
    };
    let detail = finding.detail.as_ref().map(|it| detail(sheet, work, &entry, it));
    let ending = words.clauses([entry.ending.clone()].into_iter().chain(detail));
    entry.ending(ending)
}

fn detail(sheet: &Sheet, work: &Work, entry: &Entry, detail: &Detail) -> String {
    let words = sheet.words;
    match *detail {
        Detail::Illegal => say!(words, "detail-illegal"),
        Detail::NoCheck => say!(words, "detail-no-check"),
        Detail::BrokenRecord(ref why) => {
            work.record.broken_move.clone().map_or(why.clone(), |it| words.cause(&it.into()))
        }
        Detail::TooLong => say!(words, "detail-too-long"),
        Detail::NotMate => say!(words, "detail-not-mate"),
        Detail::Escapes => say!(words, "detail-escapes"),
        Detail::OtherLength { length, stated } => {
            say!(words, "detail-other-length", length = length, stated = stated)
        }
        Detail::Leftover(hand) => words.leftover(hand),
        Detail::MoveOrder => say!(words, "detail-move-order"),
        Detail::LongerDefence => say!(words, "detail-longer-defence"),
        Detail::Cooked { ply, check } => {
            let cook = Entry::at(Role::Remark, String::new(), &entry.path(), ply, &[check]);
            say!(words, "detail-cooked", ply = ply, check = sheet.written(&cook).concat())
        }
        Detail::Unclassified => say!(words, "detail-unclassified"),
        _ => say!(words, "detail-unmeasured"),
    }
}

/// The main line's own blocks, and one short line for each kind of defence that is passed over.
fn remarks(sheet: &Sheet, report: &Report) -> Vec<Entry> {
    let (words, main) = (sheet.words, &report.main_line);
    let mut entries = Vec::new();
    for block in report.blocks.iter().filter(|block| main.get(block.ply - 1) == Some(&block.mv)) {
        let terms = words.list(block.terms.iter().map(|(term, _)| say!(words, format!("term-{term}"))));
        entries.push(
            Entry::at(Role::Remark, say!(words, "ply", ply = block.ply), main, block.ply, &[block.mv])
                .ending(terms),
        );
    }
    let blocks = |last: &str| -> Vec<_> {
        report
            .blocks
            .iter()
            .filter(|it| it.terms.last().is_some_and(|term| term.0 == last))
            .map(|it| it.ply)
            .collect()
    };
    let routine = report.findings.iter().filter(|it| is_routine(report, it)).map(|it| it.ply).collect();
    for (id, plies) in [
        ("futile-blocks", blocks("mudaai")),
        ("sending-back", blocks("genkei-fukki")),
        ("routine-defences", routine),
    ] {
        if !plies.is_empty() {
            entries.push(Entry::remark(say!(words, id, plies = words.plies(plies, MOST_LISTED))));
        }
    }
    entries
}

/// The moves that are open, but for those that are listed as suspicions.
fn open(sheet: &Sheet, report: &Report) -> Vec<Entry> {
    let is_suspected =
        |ply, mv| report.suspicions.iter().any(|it| it.ply == ply && it.line.first() == Some(&mv));
    let open: Vec<_> = report.open.iter().filter(|&&(ply, mv)| !is_suspected(ply, mv)).collect();
    let entry = |moves: &[&(usize, Move)]| {
        let at = |line: &[Move]| {
            Entry::at(
                Role::Remark,
                say!(sheet.words, "ply", ply = moves[0].0),
                &report.main_line,
                moves[0].0,
                line,
            )
        };
        let written: Vec<_> = moves.iter().flat_map(|&&(_, mv)| sheet.written(&at(&[mv]))).collect();
        at(&[]).ending(written.join(" "))
    };
    open.chunk_by(|one, next| one.0 == next.0).map(entry).collect()
}
