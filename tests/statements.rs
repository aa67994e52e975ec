//! What is said about a work is true of that work: its faults, its repairs, its diagram and its headers.

mod common;

use common::*;
use kanju::{Move, Position};
use serde_json::{Value, json};

const LINE: &str = "S*2a 2b2a S*2c 1b1a 4a2a+ 1a2a G*2b";
const SOUND: &str = "5R3/7gk/8p/7P1/9/9/9/9/9 b 2Sr2b3g2s4n4l16p 1";
const COOKED_IN_1: &str = "8k/9/7G1/9/9/9/9/9/9 b G2r2b2g4s4n4l18p 1";
/// Black is in check from the rook, has no check of its own, and is mated by a gold.
const BEING_MATED: &str = "k8/9/9/9/9/9/r8/9/4K3r b 2g 1";
const LIMITS: [&str; 4] = ["--threads", "1", "--nodes", "60000"];

fn limited(arguments: &[&str]) -> Run {
    run(&[arguments, &LIMITS].concat())
}

fn object(arguments: &[&str]) -> Value {
    objects(&[arguments, &LIMITS].concat()).0.remove(0)
}

fn moves(list: &Value) -> Vec<Move> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn a_faulty_solution_is_shown_as_it_was_recorded_with_its_first_wrong_move() {
    let recorded = ["S*2a", "2b2a", "2d2c+", "1b2c", "4a2a+"];
    let work = format!("{SOUND} moves {}", recorded.join(" "));
    let report = object(&["check", &work]);
    let fault = &report["findings"][0];
    assert_eq!(
        (&fault["kind"], &fault["ply"], &fault["line"]),
        (&json!("bad-solution"), &json!(1), &json!(recorded))
    );
    assert_eq!((&fault["wrong"]["ply"], &fault["wrong"]["move"]), (&json!(3), &json!("2d2c+")));
    let escape = fault["wrong"]["escape"].as_str().unwrap();
    assert!(
        fault["note"]
            .as_str()
            .unwrap()
            .ends_with(&format!("after 2d2c+ at ply 3 the king escapes by {escape}"))
    );
    assert_eq!(object(&["solve", &format!("{SOUND} moves S*2a 2b2a 2d2c+ {escape}")])["verdict"], "nomate");

    let folder = Folder::new();
    let saved = ["--kif", &folder.path("a.kifu"), "--html", &folder.path("a.html")];
    let text = unwrapped(&limited(&[&["check", &work][..], &saved].concat()).out);
    assert!(
        text.contains("a faulty solution: ▲S*2a △Gx2a ▲P-2c+ △Kx2c ▲Rx2a+ it does not end in mate"),
        "{text}"
    );
    let kif = folder.read("a.kifu");
    let mut from_ply_3 = kif.lines().skip_while(|line| !line.contains("3 ２三歩成"));
    assert!(from_ply_3.nth(1).unwrap().starts_with("*a faulty solution"), "{kif}");
    let page = page_data(&folder.read("a.html"));
    let shown = page["sheet"]["sections"][0]["entries"][0]["moves"].as_array().unwrap();
    assert!(shown.len() == 5 && shown.iter().all(|mv| mv["node"].is_u64()), "{shown:?}");
}

#[test]
fn the_line_of_a_faulty_solution_can_be_played_in_place_of_its_ply() {
    // It keeps to the main line, leaves it, gives no check, and has no mate to leave.
    for (sfen, line, ply) in [
        (SOUND, "S*2a 2b2a S*2c", 3),
        (SOUND, "S*2c 2b2c S*2a", 1),
        (SOUND, "S*2c 2b2c S*9i", 1),
        (NO_MATE, "P*5b 5a5b", 1),
    ] {
        let report = object(&["check", &format!("{sfen} moves {line}")]);
        let faults = report["findings"].as_array().unwrap();
        let fault = faults.iter().find(|it| it["kind"] == "bad-solution").unwrap();
        let shown = [&moves(&report["line"])[..ply - 1], &moves(&fault["line"])].concat();
        assert_eq!((&fault["ply"], usi(&shown)), (&json!(ply), line.to_owned()));
    }
}

#[test]
fn a_manuscript_reads_back_as_the_same_work() {
    let folder = Folder::new();
    for (sfen, flags) in [
        ("8k/9/9/9/9/9/9/9/7R1 b L 1", "--defender-hand=given"),
        ("1r7/9/9/9/9/9/9/9/K8 w l 1", "--defender-hand=given"),
        ("8k/9/7G1/9/9/9/9/9/K8 b G 1", "--defender-hand=rest"),
        ("5R1S1/7gk/8p/7P1/9/9/9/9/9 w S 1", "--defender-hand=auto"),
        (BEING_MATED, "--checked-side-defends"),
    ] {
        let given = object(&["check", sfen, flags]);
        for notation in ["japanese", "western", "numeric", "usi"] {
            let text =
                limited(&["check", sfen, flags, "--manuscript", "--lang=ja", "--notation", notation]).out;
            let again = object(&["check", &folder.file("manuscript.txt", &text)]);
            assert_eq!((&again["sfen"], &again["recorded"]), (&given["sfen"], &given["line"]), "{text}");
            assert_eq!((&again["verdict"], &again["status"]), (&json!("mate"), &given["status"]), "{text}");
        }
        // The diagram of any other report says as much.
        let text = limited(&["solve", sfen, flags, "--lang=ja"]).out;
        let is_of_diagram = |line: &&str| {
            line.starts_with(['|', '+'])
                || ["駒箱：", "初手：", "持駒：", "手番"].iter().any(|it| line.contains(it))
        };
        let diagram: Vec<_> = text.lines().filter(is_of_diagram).collect();
        let again = object(&["solve", &folder.file("diagram.txt", diagram.join("\n"))]);
        assert_eq!((&again["sfen"], &again["verdict"]), (&given["sfen"], &json!("mate")), "{text}");
    }
    let english = limited(&["check", BEING_MATED, "--checked-side-defends", "--manuscript"]).out;
    assert!(english.contains("\nThe side to move is in check, and defends\n"), "{english}");
}

#[test]
fn a_fault_that_no_change_of_a_piece_mends_is_named_and_nothing_is_made() {
    let folder = Folder::new();
    let misstated = folder.file("a.tsv", format!("sfen\tsolution\tstated\n{SOUND}\t{LINE}\t9\n"));
    let spare = format!("5R3/7gk/8p/7P1/9/9/9/9/9 b 2SP 1 moves {LINE}");
    for (work, why) in [
        (&misstated, "it states 9 plies, but its solution has 7"),
        (&format!("{SOUND} moves S*2a 2b2a"), "its solution ends with a move of the defender"),
        (&spare, "the attacker holds a pawn more than its solution drops"),
    ] {
        // A repair takes a spare piece away.
        for command in ["extend", "repair"].into_iter().take(if *work == spare { 1 } else { 2 }) {
            let made = limited(&[command, work]);
            let sentence = format!("No change of a piece on the board mends this work: {why}.");
            assert!(made.code == 3 && unwrapped(&made.out).contains(&sentence), "{}{}", made.out, made.err);
            let listed = limited(&[command, work, "--json"]);
            assert!(listed.out.is_empty() && listed.err.contains(&sentence), "{}", listed.err);
        }
    }
    let mut server = Process::start(&["serve"]);
    let request =
        json!({ "id": 1, "command": "repair", "sfen": COOKED_IN_1, "solution": "G*2b", "stated": 3 });
    server.send(request.to_string());
    let answer: Value = serde_json::from_str(&server.until("{")[0]).unwrap();
    assert_eq!((&answer["obstacle"], &answer["results"]), (&json!("stated-length"), &json!([])));
}

#[test]
fn a_repair_keeps_a_recorded_solution_that_is_no_mate_yet() {
    // The gold mates on 1b or 2b. On 2a it is taken.
    let work = format!("{COOKED_IN_1} moves G*2a");
    let repairs = objects(&["repair", &work, "--threads", "1", "--nodes", "300000"]).0;
    assert!(!repairs.is_empty() && repairs.iter().all(|it| it["line"] == json!(["G*2a"])), "{repairs:?}");
    assert_eq!(limited(&["extend", &work]).code, 3);
}

#[test]
fn a_new_work_does_not_take_on_the_facts_about_its_source() {
    let folder = Folder::new();
    let headers = "作者：詠み人知らず\n発表誌：ある雑誌\n完全性：余詰\n";
    let work = folder.file("a.kifu", format!("{headers}{}▲２二金\n", diagram(COOKED_IN_1)));
    for command in ["repair", "extend"] {
        let name = format!("{command}.kifu");
        limited(&[command, &work, "--kif", &folder.path(&name)]);
        let kif = folder.read(&name);
        assert!(
            kif.contains("\n作者：詠み人知らず\r\n原図の発表誌：ある雑誌\r\n原図の完全性：余詰\r\n"),
            "{kif}"
        );
        assert_eq!(object(&["check", &folder.path(&name)])["status"], "sound");
    }
    let game = "先手：甲\n手合割：平手\n▲７六歩 △７二金 ▲３三角成 △４二金 ▲同馬 △６一玉 ▲３一馬 △同角\n";
    run(&["scan", &folder.file("game.ki2", game), "--compose", "--kif", &folder.path("made.kifu")]);
    let kif = folder.read("made.kifu");
    assert!(kif.contains("\n元の棋譜の先手：甲") && !kif.contains("\n先手："), "{kif}");
    assert_eq!(object(&["check", &folder.path("made.kifu")])["status"], "sound");
}

#[test]
fn a_problem_from_a_game_has_its_sacrifices_and_captures_counted() {
    let mut totals = [0; 3];
    let with_tries = "9/8k/7R1/5+R3/9/9/9/9/9 b N 1 moves 4d1d".to_owned();
    for game in [format!("{SOUND} moves S*2a"), format!("{MATE_IN_3} moves 1f5b+"), with_tries] {
        for made in objects(&["scan", &game, "--compose", "--threads", "1"]).0 {
            let start: Position = made["sfen"].as_str().unwrap().parse().unwrap();
            let line = moves(&made["line"]);
            let takes = |at: usize| start.played(&line[..at]).unwrap().piece_at(line[at].to()).is_some();
            let is_taken = |at: usize| line.get(at + 1).is_some_and(|reply| reply.to() == line[at].to());
            let checks = || (0..line.len()).step_by(2);
            assert_eq!(made["captures"], checks().filter(|&at| takes(at)).count());
            assert_eq!(made["sacrifices"], checks().filter(|&at| !takes(at) && is_taken(at)).count());
            for (total, field) in totals.iter_mut().zip(["captures", "sacrifices", "tries"]) {
                *total += made[field].as_u64().unwrap();
            }
        }
    }
    assert!(totals.iter().all(|&total| total > 0), "{totals:?}");
}

#[test]
fn a_side_in_check_that_has_no_mate_is_told_whether_it_is_mated() {
    let note = "Black is in check, and is mated against any defence; --checked-side-defends solves that";
    for command in ["solve", "check"] {
        assert!(unwrapped(&limited(&[command, BEING_MATED]).out).contains(note));
        let answer = object(&[command, BEING_MATED]);
        assert_eq!((&answer["verdict"], &answer["notes"]), (&json!("nomate"), &json!([note])));
    }
    assert!(
        limited(&["solve", BEING_MATED, "--lang=ja"])
            .out
            .contains("先手は王手されていて、どう受けても詰みます")
    );
    let turned = object(&["solve", BEING_MATED, "--checked-side-defends"]);
    assert_eq!((&turned["verdict"], &turned["notes"]), (&json!("mate"), &json!([])));

    let hard = "k8/9/9/9/9/9/9/4p4/4K4 b b2g2s4p 1";
    let cut_short = &objects(&["solve", hard, "--nodes", "10", "--threads", "1"]).0[0];
    assert!(cut_short["notes"][0].as_str().unwrap().contains("may be mated"), "{cut_short}");
    // The king takes the pawn. White would mate only with the pieces that `rest` gives it as the defender.
    for hand in ["given", "rest"] {
        assert_eq!(
            object(&["solve", "k8/9/9/9/9/9/9/4p4/4K4 b - 1", "--defender-hand", hand])["notes"],
            json!([])
        );
    }

    let mut engine = Process::start(&[]);
    engine.send(format!("position sfen {BEING_MATED}\ngo mate infinite"));
    let lines = engine.until("checkmate");
    let remark =
        "info string the side to move is in check, and is mated against any defence; set CheckedSideDefends";
    assert!(lines.iter().any(|line| line.starts_with(remark)), "{lines:?}");
    assert_eq!(lines.last().unwrap(), "checkmate nomate");
}

#[test]
fn a_side_that_is_already_mated_is_told_so_and_not_sent_to_a_flag() {
    let notes = objects(&["check", "4k4/9/9/9/9/9/4g4/4g4/4K4 b G 1"]).0.remove(0)["notes"].take();
    assert_eq!(notes, serde_json::json!(["Black is already mated"]));
}

#[test]
fn a_defence_that_is_proved_equal_is_not_left_open_by_an_interruption() {
    use kanju::solve::{Event, Variations};
    let mut options = kanju::check::CheckOptions::default();
    options.variations = Variations::Levels(2);
    let cancel = options.common.cancel.clone();
    let is_equal =
        |finding: &kanju::check::Finding| finding.kind == kanju::FindingKind::Hendou && finding.is_proved();
    let mut solver = kanju::Solver::new(16, 1).unwrap();
    let report = solver.check_with_progress(&problem(ZUKOU_5), &Default::default(), options, |progress| {
        if matches!(&progress.event, Event::Finding { finding, .. } if is_equal(finding)) {
            cancel.cancel();
        }
    });
    let equal = report.findings.iter().find(|it| is_equal(it)).unwrap();
    let variations = &report.solution.variations;
    assert!(variations.iter().any(|it| !it.line.reaches_mate()));
    assert_eq!(variations.iter().find(|it| equal.is_about(it.ply, it.line[0])).unwrap().line, equal.line);
}
