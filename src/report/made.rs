//! The sheet of the works that were made from a given one: repairs, or longer works.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::check::Finding;
use crate::compose::{Change, Counts, Obstacle, Variant, Variants};
use crate::shogi::Color;
use crate::themes::Theme;
use crate::{Status, Work};

use super::sheet::{Role, Sheet, SheetEntry, Tone};
use super::words::{Words, say};
use super::{change, faults};
use crate::request::{Command, Made};

/// The most cooked works that are shown to people, and the most findings of one work.
const MOST_COOKED: usize = 12;
const MOST_FINDINGS: usize = 4;

pub fn sheet(words: Words, work: &Work, made: &Made) -> Sheet {
    let variants = &made.variants;
    let attacker = work.problem.attacker();
    let mut sheet = Sheet::of_work(words, work);
    sheet.note_effort(variants.statistics);
    (sheet.headline, sheet.tone) = headline(words, made);
    let given = &variants.given;
    // A search among hands is not about the hand that the input has.
    let shows_given = !made.lists_hands;
    let remarks = [
        (shows_given && given.status == Status::Undecided && variants.obstacle.is_none())
            .then(|| say!(words, "made-given-undecided")),
        (variants.counts.made > 0).then(|| counts(words, made)),
    ];
    sheet.add(String::new(), remarks.into_iter().flatten().map(SheetEntry::remark).collect());
    if shows_given {
        sheet.add(say!(words, "made-faults"), faults::entries(&sheet, given));
        let main = sheet.line(Role::Main, String::new(), &[], 1, &given.main_line);
        sheet.add_aside(
            say!(words, "main-line"),
            Vec::from_iter((!given.main_line.is_empty()).then_some(main)),
        );
    }

    let numbered = |(row, number): (&Vec<Variant>, usize)| {
        let entry = entry(words, attacker, row);
        let label = format!("{number}. {}", entry.label).trim_end().to_owned();
        SheetEntry { label, ..entry }
    };
    let title = match made.command {
        _ if made.lists_hands => "made-hands-title",
        Command::Repair => "made-repairs",
        _ => "made-longer",
    };
    sheet.add(say!(words, title), variants.sound.iter().zip(1..).map(numbered).collect());
    let alone = |work: &Variant| entry(words, attacker, std::slice::from_ref(work));
    let mut shown = HashSet::new();
    let has_new_squares = |work: &&Variant| shown.insert(Vec::from_iter(work.line.iter().map(|mv| mv.to())));
    let mut cooked: Vec<_> =
        variants.cooked.iter().filter(has_new_squares).take(MOST_COOKED).map(alone).collect();
    let more = variants.cooked.len() - cooked.len();
    cooked.extend((more > 0).then(|| SheetEntry::remark(say!(words, "made-more", count = more))));
    sheet.add(say!(words, "made-cooked"), cooked);
    if made.lists_undecided {
        sheet.add(say!(words, "made-undecided"), variants.undecided.iter().map(alone).collect());
    }
    sheet
}

pub fn headline(words: Words, made: &Made) -> (String, Tone) {
    let Variants { given, sound, counts, .. } = &made.variants;
    if let Some(obstacle) = made.variants.obstacle {
        return (say!(words, "made-obstacle", why = why_unmendable(words, obstacle)), Tone::Bad);
    }
    let is_repair = made.command == Command::Repair;
    let family = match given.status {
        _ if made.lists_hands => "hands",
        Status::Sound if is_repair => "gain",
        _ if is_repair => "repair",
        Status::Unsound if counts.made == 0 => return (say!(words, "made-unsound"), Tone::Bad),
        _ => "extend",
    };
    if !sound.is_empty() {
        let found = say!(words, format!("made-{family}"), count = counts.sound, ideas = sound.len());
        let sentences: Vec<_> = [found].into_iter().chain(reach(words, made)).collect();
        return (sentences.join(&say!(words, "sentence-gap")), Tone::Good);
    }
    match made.is_open() {
        true => (say!(words, format!("made-{family}-open")), Tone::Open),
        false if family == "extend" && counts.passed_over > 0 => {
            (say!(words, "made-extend-unwanted"), Tone::Bad)
        }
        false => (
            say!(words, format!("made-{family}-none")),
            if family == "gain" { Tone::Good } else { Tone::Bad },
        ),
    }
}

/// How far the longest works go, unless the best row has all the plies that were asked for.
fn reach(words: Words, made: &Made) -> Option<String> {
    let rows = made.variants.sound.iter().zip(1_usize..);
    let (added, row) = rows.map(|(row, number)| (row[0].new_plies, number)).min_by_key(|it| Reverse(it.0))?;
    match added < made.new_plies {
        true => Some(say!(
            words,
            if made.is_open() { "made-extend-fewer-open" } else { "made-extend-fewer" },
            added = added,
            asked = made.new_plies,
            row = row
        )),
        false => (row > 1).then(|| say!(words, "made-extend-longest", added = added, row = row)),
    }
}

fn why_unmendable(words: Words, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::StatedLength { stated, length } => {
            say!(words, "obstacle-stated-length", stated = stated, length = length)
        }
        Obstacle::EndsWithDefence => say!(words, "obstacle-ends-with-defence"),
        Obstacle::SpareInHand(kind) => say!(words, "obstacle-spare-in-hand", kind = words.kind(kind)),
    }
}

pub fn counts(words: Words, result: &Made) -> String {
    let Counts { made, playable, sound, faulty, passed_over, undecided, .. } = result.variants.counts;
    say!(
        words,
        if result.lists_hands { "made-hands-counts" } else { "made-counts" },
        made = made,
        playable = playable,
        sound = sound,
        faulty = faulty,
        passed = passed_over,
        undecided = undecided
    )
}

/// The entry of a `row` of works that share an idea, with the diagram of the first.
pub fn entry(words: Words, attacker: Color, row: &[Variant]) -> SheetEntry {
    let work = &row[0];
    let changes = change::changes(words, attacker, &work.changes);
    let own = changed_findings(words, work);
    let clauses = match work.new_plies {
        0 if row.iter().all(|other| changed_findings(words, other) == own) => {
            [vec![change::alternatives(words, row)], own]
        }
        // The findings are those of the first work, so they must not seem to go for its alternatives.
        0 => [own, vec![words.aside(change::alternatives(words, row), say!(words, "made-differ"))]],
        _ => [merits(words, row), own],
    };
    let has_own_line = work.changes.iter().any(|change| change.changes_line());
    let shown = if has_own_line { work.line.len() } else { work.new_plies };
    let length = has_own_line.then(|| say!(words, "made-length", plies = shown));
    SheetEntry {
        start: Some(work.position.clone()),
        ending: words.clauses(length.into_iter().chain(clauses.concat())),
        work: Some(work.clone().into()),
        ..SheetEntry::at(Role::Remark, changes, &[], 1, &work.line[..shown])
    }
}

/// The clauses on the findings that `work` has gained, and on those that it has lost.
fn changed_findings(words: Words, work: &Variant) -> Vec<String> {
    let gained = if work.status == Status::Sound { "made-blemishes" } else { "made-fault" };
    vec![
        named_findings(words, work, gained, &work.findings),
        named_findings(words, work, "made-mended", &work.mended),
    ]
}

/// The message `id` about some `findings` of `work`. It is empty if there are none.
pub(super) fn named_findings(words: Words, work: &Variant, id: &str, findings: &[Finding]) -> String {
    let sorts = findings.chunk_by(|one, next| (one.ply, one.kind) == (next.ply, next.kind));
    let named = words.first_few(sorts.map(|sort| finding(words, work, &sort[0])), MOST_FINDINGS);
    if named.is_empty() { named } else { say!(words, id, findings = named) }
}

/// A clause for each theme that `work` is proved to have.
pub(super) fn themes(words: Words, work: &Variant) -> Vec<String> {
    work.themes.as_ref().map(|themes| words.themes(themes)).unwrap_or_default()
}

fn merits(words: Words, row: &[Variant]) -> Vec<String> {
    let merits = row[0].merits;
    let counts = [
        ("made-sacrifices", merits.sacrifices),
        ("made-captures", merits.captures),
        ("made-tries", merits.tries),
        ("made-alike", row.len() - 1),
    ];
    let counts = counts.into_iter().filter(|&(_, count)| count > 0);
    let length = say!(words, "made-length", plies = row[0].line.len());
    let devices = row[0].themes.iter().flat_map(|themes| &themes.proved).filter(|it| {
        // A move that has an equal, such as promoting where it declines to, is no device.
        let is_only_move = |ply| row[0].findings.iter().all(|finding| finding.ply != ply);
        let is_new = it.plies.iter().any(|&ply| ply <= row[0].new_plies && is_only_move(ply));
        is_new && !matches!(it.theme, Theme::Sacrifice | Theme::Capture | Theme::Narazu)
    });
    [length]
        .into_iter()
        .chain(devices.map(|it| words.theme(it.theme)))
        .chain(counts.map(|(id, count)| say!(words, id, count = count)))
        .collect()
}

/// A finding of `work` in a few words. A fault comes with its line.
fn finding(words: Words, work: &Variant, finding: &Finding) -> String {
    let shown =
        if finding.is_fault() { &finding.line[..] } else { &finding.line[..finding.line.len().min(1)] };
    let before = &work.line[..finding.ply - 1];
    // A blemish that is gone is on the given work's squares, and its move may no longer be there to name.
    let is_shifted = work.changes.iter().any(Change::is_shift);
    if work.mended.contains(finding) && is_shifted || work.position.played(&[before, shown].concat()).is_err()
    {
        return say!(words, "made-finding-at", ply = finding.ply, kind = words.finding_kind(finding.kind));
    }
    let moves = words.moves(&work.position, before, shown).join(" ");
    say!(words, "made-finding", ply = finding.ply, kind = words.finding_kind(finding.kind), moves = moves)
}
