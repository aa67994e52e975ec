//! What is said is what is proved, from the user's text to the last word of each kind of report.

mod common;

use common::*;
use fastrand::Rng;
use serde_json::{Value, json};

/// S*2a 2b2a S*2c 1b1a 4a2a+ 1a2a G*2b, with a cook.
const COOKED: &str = "5R3/7gk/8p/9/6N2/9/9/9/9 b 2Sr2b3g2s3n4l17p 1";
const TWO_KINGS: &str = "4k4/9/4P4/9/9/9/4p4/9/4K4 b Gg 1";

fn object(arguments: &[&str]) -> (Value, i32) {
    let (mut objects, code) = objects(arguments);
    (objects.remove(0), code)
}

fn kinds(report: &Value) -> Value {
    column(report["findings"].as_array().unwrap(), "kind")
}

#[test]
fn a_loose_solution_is_taken_in_the_reading_that_is_best_play() {
    // A pawn on 2a would let the dragon mate in two ways.
    let sfen = "8k/9/8G/6+RK+S/9/9/9/9/9 b r2b3g3s4n4l18p 1";
    assert_eq!(run(&["check", &format!("{sfen} moves 3d3a P*2a 3a2b")]).code, 3);
    let folder = Folder::new();
    let table = folder.file("a.tsv", format!("sfen\tsolution\n{sfen}\t3d3a 21合 3a2b\n"));
    let ki2 = folder.file("a.ki2", diagram(sfen) + "▲３一龍 △２一合 ▲２二龍\n");
    for file in [&table, &ki2] {
        let (report, code) = object(&["check", file]);
        assert_eq!((&report["status"], code, &report["recorded"]), (&json!("sound"), 0, &report["line"]));
    }
    let mut server = Process::start(&["serve"]);
    server.send(json!({ "command": "check", "sfen": sfen, "solution": "3d3a 21合 3a2b" }).to_string());
    assert!(server.until("{")[0].contains("\"status\":\"sound\""));
}

#[test]
fn a_move_that_cannot_be_read_is_invalid_input_and_an_illegal_one_is_a_fault() {
    let folder = Folder::new();
    for (moves, code, quoted) in [
        ("1 ５二金打   ( 0:00/00:00:00) 妙手\n", 2, "'妙手'"),
        ("1 ５二ゴールド\n", 2, "ゴールド"),
        ("▲１一金なる\n", 2, "'なる'"),
        ("▲５二飛 そして\n", 2, "'そして'"),
        ("1 ５二飛打\n", 3, ""),
    ] {
        let checked = run(&["check", &folder.file("a.kifu", diagram(MATE_IN_1) + moves)]);
        assert!(checked.code == code && checked.err.contains(quoted), "{moves}: {}", checked.err);
    }
}

#[test]
fn with_a_lone_king_the_moves_are_the_solution_whole_or_not() {
    for moves in ["S*2a 2b2a S*2c 1b1a", "S*2a 2b2a S*2c 1b1a 4a2a+ 1a2a G*3b"] {
        let (report, code) = object(&["check", &format!("{COOKED} moves {moves}")]);
        assert_eq!((&report["sfen"], &report["verdict"], code), (&json!(COOKED), &json!("mate"), 3));
        assert!(kinds(&report).as_array().unwrap().contains(&json!("bad-solution")), "{report}");
    }
}

#[test]
fn the_first_line_says_when_moves_were_played_first() {
    let folder = Folder::new();
    let file = folder.file("a.kifu", format!("表題：練習\n{}▲４八金 △４一金\n", diagram(TWO_KINGS)));
    let sfen = format!("{TWO_KINGS} moves G*4h G*4a");
    for arguments in [["solve", &file], ["check", &file], ["solve", &sfen]] {
        let text = run(&arguments).out;
        let first = text.lines().next().unwrap();
        assert!(first.contains("after 2 moves") && first.contains("--ply"), "{text}");
    }
    assert!(run(&["grade", &file, "4h5g"]).out.starts_with("Note: the position after 2 moves"));
    assert!(!run(&["solve", &file, "--ply", "0"]).out.contains("--ply"));
}

#[test]
fn a_position_that_is_already_mate_is_no_problem_to_check() {
    for sfen in ["4k4/4G4/4P4/9/9/9/9/9/9 w - 1", "9/8k/7R1/8+R/9/9/9/9/9 w - 1"] {
        let (report, code) = object(&["check", sfen]);
        assert_eq!((&report["status"], &report["verdict"], code), (&json!(null), &json!("invalid"), 2));
    }
}

#[test]
fn a_solution_too_long_to_check_is_undecided() {
    let moves = format!("{}G*5b", "9i5i 5a4a 5i4i 4a5a ".to_owned() + &"4i5i 5a4a 5i4i 4a5a ".repeat(1100));
    let checked = run(&["check", &format!("4k4/9/3+P5/9/9/9/9/9/R8 b G 1 moves {moves}")]);
    assert!(checked.code == 1 && unwrapped(&checked.out).contains("undecided; still open: the recorded"));
}

#[test]
fn a_scan_says_how_many_positions_it_left_undecided() {
    assert!(run(&["scan", ENDLESS]).out.contains("No missed mate found; 1 undecided"));
    assert!(run(&["scan", "startpos moves 7g7f"]).out.contains("No missed mate in 1 move\n"));
}

#[test]
fn the_extent_is_that_of_the_line_that_is_printed() {
    let row = table("edo.tsv").into_iter().find(|row| row["id"] == "musou-055").unwrap();
    let (report, _) =
        object(&["check", &format!("{} moves {}", row["sfen"], row["line"]), "--nodes", "600000"]);
    assert_eq!((&report["length"], &report["at_least"]), (&json!(11), &json!(13)));
    assert_eq!((&report["extent"], &report["proved"]), (&json!("bare"), &json!(false)));
    assert_eq!(object(&["check", &format!("{MATE_IN_3} moves 1f5b+ 6a5b S*6b")]).0["extent"], "best");
}

#[test]
fn the_headline_says_what_a_full_check_left_open() {
    let work = format!("{ZUKOU_5} moves {}", table("edo.tsv")[2]["line"]);
    let arguments = ["check", &work, "--full", "--nodes", "9000", "--threads", "1"];
    assert!(object(&arguments).0["left_open"].as_array().unwrap().contains(&json!("pieces")));
    let text = unwrapped(&run(&arguments).out);
    let headline = text.split("Status: ").nth(1).unwrap().split("Main line").next().unwrap();
    assert!(headline.contains("; still open") && headline.contains("pieces"), "{headline}");
}

#[test]
fn a_piece_is_needless_only_if_no_new_finding_appears() {
    let (report, _) = object(&["check", "8k/5G3/6p1b/6+P2/9/9/9/9/9 b G2N", "--full"]);
    let piece = report["pieces"].as_array().unwrap().iter().find(|it| it["square"] == "3c").unwrap();
    assert_eq!((&piece["effect"], &piece["finding"]["kind"]), (&json!("blemish"), &json!("hendou")));
    assert!(piece["finding"]["note"].as_str().unwrap().contains("cook"));
    assert!(
        unwrapped(&run(&["check", "8k/5G3/6p1b/6+P2/9/9/9/9/9 b G2N", "--full"]).out)
            .contains("an equal defence whose line has a cook")
    );
}

#[test]
fn a_cook_is_a_change_of_order_only_if_its_own_line_is() {
    let note = |sfen: &str, check: &str| {
        let (report, _) = object(&["check", sfen]);
        report["findings"].as_array().unwrap().iter().find(|it| it["move"] == check).unwrap()["note"].clone()
    };
    // The main line's moves can be played from L*1d on, but the defender has better.
    assert_eq!(note("8k/5G3/6+S2/9/9/9/9/9/9 b RLgl 1", "L*1d"), "");
    assert!(note("8k/7Ps/5B1G1/9/9/9/9/9/9 b -", "4c2a+").as_str().unwrap().contains("another order"));
}

#[test]
fn a_futile_block_beside_a_real_one_is_named() {
    let text = run(&["check", "8k/9/5+R1+P1/9/9/9/9/9/9 b 2s 1"]).out;
    assert!(text.contains("Ply 2: △S*2a") && text.contains("Futile blocks at ply 2 (△S*3a)"), "{text}");
}

#[test]
fn a_row_that_fails_its_expectation_is_marked_in_the_index() {
    let folder = Folder::new();
    let table = folder.file("a.csv", format!("sfen,expect\n{MATE_IN_1},mate 1\n{MATE_IN_1},mate 3\n"));
    assert_eq!(run(&["solve", &table, "--html", &folder.path("out")]).code, 6);
    let rows = &page_data(&folder.read("out/index.html"))["index"]["rows"];
    assert_eq!((&rows[0]["tone"], &rows[1]["tone"]), (&json!("good"), &json!("bad")));
    assert!(rows[1]["headline"].as_str().unwrap().contains("Not as expected"));
}

/// What a text, a KIF or a page says outright.
fn statements(text: &str) -> Vec<String> {
    let text = unwrapped(text);
    let phrases = ["Status: sound", "Status: unsound", "No mate.", "no mate (futsumi)", "Correct.", "Wrong"];
    let mut found: Vec<_> = phrases.into_iter().filter(|it| text.contains(it)).map(str::to_owned).collect();
    let proved = text.split("Mate in ").skip(1).filter_map(|rest| rest.split_once(" (length proved"));
    found.extend(proved.map(|(plies, _)| format!("mate in {plies}")));
    found
}

#[test]
fn under_any_limit_every_kind_of_report_says_only_what_the_unlimited_one_says() {
    let mut rng = Rng::with_seed(21);
    let folder = Folder::new();
    let works = [COOKED, MATE_IN_3, NO_MATE, "9/9/9/6n2/9/8k/6G2/7R1/9 b G", "k8/2K6/9/9/9/9/9/9/9 b Rl"];
    let reports = |command: &str, sfen: &str, nodes: u64| {
        let nodes = nodes.to_string();
        let [kif, html] = ["a.kifu", "a.html"].map(|name| folder.file(name, ""));
        let limits = [command, sfen, "--nodes", &nodes, "--threads", "1", "--hash", "4"];
        // Saving asks for variations, which take a share of the nodes, so both runs save.
        let flags = [&limits[..], &["--kif", &kif, "--html", &html, "--force"]].concat();
        let text = run(&flags).out;
        (
            object(&flags).0,
            [text, folder.read("a.kifu"), page_data(&folder.read("a.html"))["sheet"].to_string()],
        )
    };
    let mut counts = [0; 2];
    for (command, sfen) in
        ["solve", "check"].into_iter().flat_map(|command| works.map(|sfen| (command, sfen)))
    {
        let (truth, whole) = reports(command, sfen, 2_000_000);
        for _ in 0..8 {
            let nodes = 2_f64.powf(1.0 + 12.0 * rng.f64()) as u64;
            let (json, texts) = reports(command, sfen, nodes);
            let context = format!("{command} {sfen} at {nodes}: {json}");
            for (field, open) in [("verdict", "unknown"), ("status", "undecided")] {
                assert!(json[field] == truth[field] || json[field] == open, "{context}");
            }
            let length = json["length"].as_u64();
            assert!(json["extent"] != "best" || length == json["at_least"].as_u64(), "{context}");
            assert!(json["extent"] != "bounded" || length >= truth["at_least"].as_u64(), "{context}");
            let said = statements(&texts[0]);
            assert!(said.iter().all(|it| statements(&whole[0]).contains(it)), "{context}");
            assert_eq!(said.contains(&"Status: sound".to_owned()), json["status"] == "sound", "{context}");
            assert_eq!(
                said.contains(&"Status: unsound".to_owned()),
                json["status"] == "unsound",
                "{context}"
            );
            for text in texts.iter().filter(|text| !text.is_empty()) {
                assert_eq!(statements(text), said, "{context}");
            }
            counts[usize::from(said.is_empty())] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}
