//! The last paragraph of a manuscript: the faults, the blemishes, the needless pieces, and what is not proved.

use crate::check::{Effect, Finding, LineSource, Report};
use crate::{FindingKind, Move, Status};

use super::merged::grouped;
use super::sheet::Sheet;
use super::words::say;
use super::{finding, lettered, names, open};

pub(super) fn remarks(sheet: &Sheet, report: &Report) -> Vec<String> {
    let words = sheet.words;
    let main = &report.main_line;
    let mut remarks = Vec::new();
    if report.source == LineSource::Provisional {
        let doubt = words.doubt(main.extent().filter(|_| !main.is_bounded()));
        remarks.push(words.aside(say!(words, "main-line-provisional"), doubt));
    } else if report.source == LineSource::Found
        && report.findings.iter().any(|it| it.kind == FindingKind::BadSolution)
    {
        // The fault that follows is about the composer's line, which is not the one above.
        remarks.push(say!(words, "main-line-found"));
    }

    let told =
        report.findings.iter().enumerate().filter(|(_, it)| !report.is_routine(it) && it.under.is_none());
    // Each fault has a sentence to itself, and the blemishes of which the same is said share one.
    let keyed = told.map(|(index, it)| {
        ((it.is_fault().then_some(index), it.ply, it.kind, finding::details(sheet, main, it)), it)
    });
    for ((.., details), alike) in grouped(keyed) {
        remarks.push(words.aside(remark(sheet, main, &alike), details));
    }

    let pieces =
        report.submission.iter().flat_map(|it| &it.pieces).filter(|it| it.effect == Effect::Needless);
    let needless: Vec<_> = pieces.map(|it| lettered::piece(sheet, it.square)).collect();
    if !needless.is_empty() {
        remarks.push(say!(words, "ms-needless", count = needless.len(), pieces = words.list(needless)));
    }
    if report.status != Status::Sound || !report.left_open.is_empty() {
        remarks.push(open::status(words, report));
    }
    remarks
}

/// One remark for a fault, or for blemishes of one kind at one ply.
fn remark(sheet: &Sheet, main: &[Move], alike: &[&Finding]) -> String {
    let words = sheet.words;
    let Finding { ply, kind, ref line, .. } = *alike[0];
    let before = &main[..ply - 1];
    let firsts: Vec<_> = alike.iter().filter_map(|it| it.line.first().copied()).collect();
    let moves = match alike[0].is_fault() {
        true => words.list(words.bare_moves(&sheet.start, before, line)),
        false => words.either(firsts.iter().flat_map(|&mv| words.bare_moves(&sheet.start, before, &[mv]))),
    };
    let name = words.finding_kind(kind);
    let freedom =
        (kind == FindingKind::Dual).then(|| freedom(sheet, before, main[ply - 1], &firsts)).flatten();
    freedom.unwrap_or_else(|| match kind {
        FindingKind::FinalMove => say!(words, "ms-final-move", moves = moves),
        _ if moves.is_empty() || kind == FindingKind::KomaAmari => name,
        _ if finding::is_from_start(alike[0]) => say!(words, "ms-whole-line", kind = name, moves = moves),
        _ => say!(words, "made-finding", ply = ply, kind = name, moves = moves),
    })
}

/// What the `duals` of the move `played` leave free, if they differ from it only in promotion or in distance.
fn freedom(sheet: &Sheet, before: &[Move], played: Move, duals: &[Move]) -> Option<String> {
    let words = sheet.words;
    let ply = before.len() + 1;
    if !played.is_drop() {
        let is_same_step = |dual: &Move| (dual.origin(), dual.to()) == (played.origin(), played.to());
        return duals.iter().all(is_same_step).then(|| say!(words, "ms-any-promotion", ply = ply));
    }
    let position = sheet.start.after_legal(before);
    let all = names::drops_on_line(&position, played);
    let drops = [&[played], duals].concat();
    // In a symmetric position a dual may stand on the mirror image of that line.
    if !duals.iter().all(|dual| all.contains(dual)) {
        return None;
    }
    if drops.len() == all.len() {
        return Some(say!(words, "ms-any-drop", ply = ply));
    }
    let write = |mv| words.bare_moves(&sheet.start, before, &[mv]).concat();
    Some(say!(
        words,
        "ms-some-drops",
        ply = ply,
        moves = words.either(names::drops(words, &position, &drops, write))
    ))
}
