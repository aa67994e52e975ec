//! Repairing, extending, composing, comparing and writing up, through the real program.

mod common;

use common::*;
use serde_json::{Value, json};

const LINE: &str = "S*2a 2b2a S*2c 1b1a 4a2a+ 1a2a G*2b";
const COOKED: &str = "5R3/7gk/8p/9/6N2/9/9/9/9 b 2Sr2b3g2s3n4l17p 1";
const SOUND: &str = "5R3/7gk/8p/7P1/9/9/9/9/9 b 2Sr2b3g2s4n4l16p 1";
const COOKED_IN_1: &str = "8k/9/7G1/9/9/9/9/9/9 b G2r2b2g4s4n4l18p 1 moves G*2b";

fn solved(sfen: &str) -> String {
    format!("{sfen} moves {LINE}")
}

fn results(arguments: &[&str]) -> Vec<Value> {
    objects(&[arguments, &["--threads", "1", "--time", "0", "--hash", "128"]].concat()).0
}

/// What a fresh check says of each result.
fn statuses(results: &[Value]) -> Vec<Value> {
    let folder = Folder::new();
    let rows: String = results
        .iter()
        .map(|it| format!("{}\n", json!({ "sfen": it["sfen"], "solution": it["line"] })))
        .collect();
    let checked = objects(&[
        "check",
        &folder.file("results.jsonl", rows),
        "--first-cook",
        "--time",
        "0",
        "--nodes",
        "20000000",
    ])
    .0;
    checked.iter().map(|it| it["status"].clone()).collect()
}

#[test]
fn a_cooked_work_gets_its_repairs_from_few_nodes() {
    let found = results(&["repair", &solved(COOKED), "--nodes", "2000000"]);
    assert!(found.len() >= 64, "{}", found.len());
    assert!(found.iter().all(|it| it["status"] == "sound" && it["changes"].as_array().unwrap().len() == 1));
    assert!(statuses(&found[..12]).iter().all(|status| status == "sound"));
    let rows: Vec<_> = found.iter().map(|it| it["row"].as_u64().unwrap()).collect();
    assert!(rows.is_sorted() && rows[rows.len() - 1] < 40, "{rows:?}");
    // Changing a piece comes before adding one.
    assert_eq!(found[0]["changes"][0]["from"], "3e");
}

#[test]
fn pairs_of_changes_do_not_hold_up_one_change_that_is_slow_to_prove() {
    let work = table("edo.tsv").into_iter().find(|row| row["id"] == "zukou-005").unwrap();
    let without_knight = "1+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P 1";
    let found =
        results(&["repair", &format!("{without_knight} moves {}", work["line"]), "--nodes", "500000"]);
    assert!(found.iter().any(|it| it["sfen"] == work["sfen"]), "{found:?}");
}

#[test]
fn kept_squares_stay_and_the_undecided_are_counted_and_can_be_listed() {
    let all = results(&["repair", COOKED_IN_1, "--nodes", "60000"]);
    let square = all[0]["changes"][0]["to"].as_str().unwrap();
    let kept = results(&["repair", COOKED_IN_1, "--nodes", "60000", "--keep", &format!("{square},２三")]);
    let touches = |it: &Value| {
        [&it["changes"][0]["from"], &it["changes"][0]["to"]].iter().any(|at| *at == square || *at == "2c")
    };
    assert!(!kept.is_empty() && !kept.iter().any(touches));
    assert!(run(&["repair", COOKED_IN_1, "--keep", "2x"]).err.contains("'2x' is no square"));

    let cut_short = run(&["repair", &solved(COOKED), "--nodes", "30000", "--json", "--threads", "1"]);
    let listed = results(&["repair", &solved(COOKED), "--nodes", "30000", "--undecided"]);
    assert_eq!((cut_short.code, &listed[0]["status"]), (1, &json!("undecided")));
    assert!(cut_short.err.contains(&format!("{} undecided", listed.len())), "{}", cut_short.err);
    assert_eq!(run(&["repair", COOKED]).code, 2);
}

#[test]
fn a_sound_work_gets_the_changes_that_remove_a_piece_or_a_blemish() {
    let with_idle_pawn = "5R3/7gk/8p/7P1/9/9/9/9/P8 b 2Sr2b3g2s4n4l15p 1";
    let found = results(&["repair", &solved(with_idle_pawn), "--nodes", "600000"]);
    assert_eq!((&found[0]["sfen"], &found[0]["changes"][0]["kind"]), (&json!(SOUND), &json!("remove")));
    assert!(found[1..].iter().all(|it| it["mended"] != json!([])));
}

#[test]
fn two_pieces_are_changed_where_one_will_not_do() {
    // Each gold on the board can mate too.
    let work = "4k4/9/3GGG3/9/9/9/9/9/9 b G2r2b4s4n4l18p 1 moves G*5b";
    let found = results(&["repair", work, "--nodes", "400000", "--keep", "5c"]);
    assert!(
        !found.is_empty() && found.iter().all(|it| it["changes"].as_array().unwrap().len() == 2),
        "{found:?}"
    );
    assert_eq!(statuses(&found[..1]), ["sound"]);
}

#[test]
fn a_work_is_found_again_from_its_ending_and_goes_on_from_the_best() {
    let found = results(&["extend", &solved(SOUND), "--ply", "2", "--nodes", "600000"]);
    let own = found.iter().find(|it| it["sfen"] == SOUND).unwrap();
    assert_eq!(
        (&own["status"], &own["sacrifices"], &own["new_plies"]),
        (&json!("sound"), &json!(1), &json!(2))
    );
    let cooked: Vec<_> = found.iter().filter(|it| it["status"] == "unsound").take(3).cloned().collect();
    assert!(cooked.iter().all(|it| it["findings"][0]["kind"] == "yozume" && it["findings"][0]["ply"] == 1));
    assert_eq!(statuses(&cooked), ["unsound"; 3]);

    let longer = results(&["extend", &solved(SOUND), "--ply", "4", "--plies", "4", "--nodes", "600000"]);
    assert_eq!((&longer[0]["length"], statuses(&longer[..1])), (&json!(7), vec![json!("sound")]));
    assert_eq!(run(&["extend", &solved(COOKED)]).code, 3);
    assert_eq!(run(&["extend", SOUND, "--plies", "3"]).code, 2);
}

#[test]
fn results_are_saved_with_a_diagram_each_and_served() {
    let folder = Folder::new();
    let kifs = folder.path("kifs/");
    let arguments = ["repair", COOKED_IN_1, "--nodes", "60000", "--threads", "1", "--lang", "ja"];
    let text = run(&[&arguments[..], &["--kif", &kifs, "--html", &folder.path("page.html")]].concat()).out;
    assert!(text.contains("修正案（よい順）"), "{text}");
    let saved = objects(&["check", &kifs]).0;
    let sections = page_data(&folder.read("page.html"))["sheet"]["sections"].as_array().unwrap().clone();
    let cards =
        sections.iter().flat_map(|it| it["entries"].as_array().unwrap()).filter(|it| !it["work"].is_null());
    assert_eq!(cards.map(|it| it["work"]["sfen"].clone()).collect::<Value>(), column(&saved, "sfen"));
    assert!(
        saved.len() > 1
            && saved.iter().all(|it| it["status"] == "sound" && it["recorded"] == json!(["G*2b"]))
    );

    let mut server = Process::start(&["serve"]);
    server.send(
        json!({ "id": 1, "command": "repair", "sfen": COOKED_IN_1, "nodes": 60000, "keep": ["2c"] })
            .to_string(),
    );
    let answer: Value = serde_json::from_str(&server.until("{")[0]).unwrap();
    assert_eq!(
        answer["results"].as_array().unwrap().len() as u64,
        answer["counts"]["sound"].as_u64().unwrap()
    );
    assert_eq!((&answer["given"], &answer["results"][0]["status"]), (&json!("unsound"), &json!("sound")));
}

#[test]
fn a_game_gives_proper_problems() {
    let game = format!("{}/examples/game.sfen", env!("CARGO_MANIFEST_DIR"));
    let made = results(&["scan", &game, "--compose"]);
    assert!(!made.is_empty() && statuses(&made).iter().all(|status| status == "sound"));
    let folder = Folder::new();
    let list = folder.file("problems.sfen", run(&["scan", &game, "--compose"]).out);
    for problem in objects(&["check", &list, "--full", "--nodes", "2000000"]).0 {
        assert_eq!((&problem["status"], &problem["needless"]), (&json!("sound"), &json!([])));
        assert!(!problem["sfen"].as_str().unwrap().contains('K'));
    }
}

#[test]
fn works_are_grouped_by_diagram_solution_and_ending() {
    let folder = Folder::new();
    let rows = [
        ("given", SOUND, LINE),
        ("mirror", "3R5/kg7/p8/1P7/9/9/9/9/9 b 2Sg 1", ""),
        ("turned", "9/9/9/9/9/1p7/P8/KG7/3r5 w 2s 1", ""),
        ("shifted", "9/4R4/6gk1/7p1/6P2/9/9/9/9 b 2S 1", ""),
        ("cooked", COOKED, LINE),
        ("ending", "5R1g1/8k/8p/7P1/9/9/9/9/9 b S 1", ""),
        ("other", MATE_IN_3, ""),
    ];
    let table: String = rows.iter().map(|(id, sfen, line)| format!("{id}\t{sfen}\t{line}\n")).collect();
    let path = folder.file("works.tsv", format!("id\tsfen\tsolution\n{table}"));
    let (groups, code) = objects(&["same", &path]);
    let members = |at: usize, field| column(groups[at]["works"].as_array().unwrap(), field);
    assert_eq!((column(&groups, "kind"), code), (json!(["position", "solution", "ending"]), 0));
    assert_eq!(members(0, "id"), json!(["given", "mirror", "turned", "shifted"]));
    assert_eq!(members(0, "differences"), json!([[], ["mirror", "defender-hand"], ["side"], ["shift"]]));
    assert_eq!(members(1, "id"), json!(["given", "mirror", "turned", "cooked"]));
    assert_eq!(
        (members(2, "id"), members(2, "ply")),
        (json!(["ending", "given", "mirror", "turned"]), json!([0, 2, 2, 2]))
    );
    assert!(run(&["same", &path, "--lang", "ja"]).out.contains("mirror（左右反転、玉方の持駒が違う）"));
    // With one node nothing is solved, and the recorded solutions are still compared.
    let (groups, code) = objects(&["same", &path, "--nodes", "1"]);
    assert_eq!((column(groups[1]["works"].as_array().unwrap(), "id"), code), (json!(["given", "cooked"]), 1));
}

#[test]
fn a_spare_piece_in_hand_is_taken_away_and_a_piece_is_changed_too_if_need_be() {
    let with_pawn = |sfen: &str, pawns| solved(&sfen.replace(" b 2S", " b 2SP").replace(pawns, "15p"));
    let found = results(&["repair", &with_pawn(SOUND, "16p"), "--nodes", "300000"]);
    assert_eq!(found[0]["sfen"], SOUND);
    assert_eq!(
        found[0]["changes"],
        json!([{ "kind": "hand", "from": null, "old": "2SP", "to": null, "new": "2S" }])
    );

    let found = results(&["repair", &with_pawn(COOKED, "17p"), "--nodes", "400000"]);
    assert_eq!(found[0]["changes"].as_array().unwrap().len(), 2);
    assert_eq!(
        (&found[0]["changes"][0]["kind"], &statuses(&found[..1])[0]),
        (&json!("hand"), &json!("sound"))
    );
}

#[test]
fn a_hand_that_cannot_play_the_solution_is_put_right() {
    let folder = Folder::new();
    let typed = "投稿先：小学校\n攻方：53銀 16角\n玉方：41銀 51玉 61銀\n持駒：金\n*捨駒を見せる。\n52角成、同銀左、42銀打迄3手\n";
    let work = folder.file("work.txt", typed);
    for input in [&work[..], "3sks3/9/4S4/9/9/8B/9/9/9 b - 1 moves 1f5b+ 4a5b S*4b"] {
        assert_eq!(results(&["repair", input, "--nodes", "30000"])[0]["sfen"], MATE_IN_3, "{input}");
    }
    let saved = folder.path("mended.kifu");
    run(&["repair", &work, "--nodes", "30000", "--kif", &saved]);
    let manuscript = run(&["check", &saved, "--manuscript", "--lang=ja"]).out;
    assert!(
        manuscript.contains("\n投稿先：小学校\n") && manuscript.contains("\n狙い：捨駒を見せる。\n"),
        "{manuscript}"
    );
}

#[test]
fn a_shift_that_removes_a_blemish_names_it_on_the_given_squares() {
    let work = "7k1/4+R2B1/9/9/9/9/9/9/9 b S 1 moves 2b3a+ 2a3a S*2b";
    let found = results(&["repair", work, "--nodes", "30000"]);
    let shift = found.iter().find(|it| it["changes"][0]["to"] == "1a" && it["changes"][0]["kind"] == "shift");
    assert_eq!(shift.unwrap()["mended"][0]["line"][0], "2b1a+");
}

#[test]
fn the_needless_pieces_are_taken_off_at_once() {
    let cluttered = "3sks3/9/4S4/9/9/8B/p8/1pp6/9 b S2rb4g4n4l15p 1 moves 1f5b+ 4a5b S*4b";
    let found = results(&["repair", cluttered, "--nodes", "100000"]);
    let changes: Vec<_> = found.iter().map(|it| it["changes"].as_array().unwrap().len()).collect();
    assert_eq!((&found[0]["sfen"], &changes[..]), (&json!(MATE_IN_3), &[3, 1, 1, 1][..]));
    let kept = results(&["repair", cluttered, "--nodes", "100000", "--keep", "9g"]);
    assert_eq!(kept[0]["sfen"], "3sks3/9/4S4/9/9/8B/p8/9/9 b S2rb4g4n4l17p 1");
}

#[test]
fn the_hands_of_a_diagram_are_listed_with_their_lines() {
    let hands = |flags: &[&str]| {
        let bare = "3sks3/9/4S4/9/9/8B/9/9/9 b - 1";
        results(&[&["repair", bare, "--hands", "1", "--nodes", "200000"], flags].concat())
    };
    let found = hands(&[]);
    assert_eq!((&found[1]["sfen"], column(&found, "length")), (&json!(MATE_IN_3), json!([5, 3])));
    assert_eq!(statuses(&found), ["sound", "sound"]);
    assert_eq!(column(&hands(&["--stated", "5"]), "length"), json!([5]));
    assert_eq!(column(&hands(&["--without", "capture"]), "length"), json!([3]));
    assert_eq!(run(&["repair", "8k/9/9/9/9/9/9/9/9 b - 1", "--hands", "1"]).code, 3);
}

#[test]
fn a_repair_has_the_themes_that_are_asked_for() {
    let count = |flag| results(&["repair", COOKED_IN_1, flag, "sacrifice", "--nodes", "20000"]).len();
    assert!(count("--without") > 0);
    assert_eq!(count("--with"), 0);
}

#[test]
fn a_manuscript_is_short_and_reads_back() {
    let folder = Folder::new();
    let work = folder.file("work.kifu", format!("作品名：習作\n作者：詠み人知らず\n{}", diagram(SOUND)));
    let text = run(&["check", &work, "--manuscript", "--lang", "ja", "--threads", "1"]).out;
    let (head, paragraphs) = text.split_once("\n持駒：銀2\n玉方持駒：残り全部\n").unwrap();
    assert_eq!(
        head,
        "住所氏名：\n投稿先：\n作品名：習作\n作者：詠み人知らず\n攻方：24歩、41飛\n玉方：12玉、13歩、22金"
    );
    let paragraphs: Vec<_> = paragraphs.trim_end().lines().collect();
    assert_eq!(
        paragraphs[..2],
        ["A21銀、(イ)同金、B23銀、11玉、21飛成、同玉、22金迄7手。", "(イ) 11玉は12銀打、同金、32銀成迄。"]
    );
    assert!(paragraphs[2].starts_with("A ") && paragraphs[2].contains("23歩成は同玉で逃れ。"), "{text}");
    assert_eq!(
        paragraphs[3..],
        ["B 23歩成は同玉、21飛成、22歩で逃れ。", "5手目成生非限定。最終手余詰32金。", "狙い："]
    );

    let whole = objects(&["check", &folder.file("manuscript.txt", &text)]).0.remove(0);
    assert_eq!(
        (&whole["recorded"], &whole["title"]),
        (&json!(LINE.split(' ').collect::<Vec<_>>()), &json!("習作"))
    );
    let english = run(&["check", SOUND, "--manuscript"]).out;
    for first in [paragraphs[0], english.lines().find(|line| line.ends_with("(mate in 7).")).unwrap()] {
        assert_eq!(run(&["grade", SOUND, first, "--whole"]).code, 0, "{first}");
    }
}

#[test]
fn a_manuscript_takes_its_sender_section_and_aim_from_flags_or_from_the_work() {
    let folder = Folder::new();
    let kif = format!("投稿希望先：小学校\n{}*狙い：邪魔な金を\n*動かす。\n", diagram(SOUND));
    let work = folder.file("work.kifu", kif);
    let saved = folder.path("saved.kifu");
    let text =
        run(&["check", &work, "--sender", "〒000-0000\n詠み人知らず", "--lang=ja", "--kif", &saved]).out;
    let text = text.split(&saved).next().unwrap();
    assert!(text.starts_with("住所氏名：〒000-0000　詠み人知らず\n投稿先：小学校\n"), "{text}");
    assert!(text.ends_with("\n狙い：邪魔な金を　動かす。\n"), "{text}");
    assert!(!folder.read("saved.kifu").contains("000-0000"), "an address must not be passed on");

    // The manuscript is a work too, and keeps its places filled.
    let again = folder.file("manuscript.txt", text);
    assert_eq!(
        run(&["check", &again, "--manuscript", "--lang=ja"]).out.trim_end().lines().last(),
        text.lines().last()
    );
    let english = run(&["check", &again, "--section", "School", "--aim", "Two silvers"]).out;
    assert!(english.contains("\nSection: School\n") && english.contains("\nAim: Two silvers\n"), "{english}");
    assert!(english.contains("\nAttacker: P2d, R4a\nDefender: K1b, P1c, G2b\nIn hand: 2S\n"), "{english}");
}

#[test]
fn a_block_of_any_kind_is_named_so_in_the_main_line() {
    let work = "8k/9/3R5/7+P1/9/9/9/9/9 b Gr2b3g4s4n4l17p 1 moves 6c1c+ P*1b G*2b";
    let japanese = run(&["check", work, "--manuscript", "--lang=ja"]).out;
    assert!(japanese.contains("(イ)12合、") && japanese.contains("\n(イ) 21玉は22金迄。\n"), "{japanese}");
    let english = run(&["check", work, "--manuscript"]).out;
    let line = english.lines().find(|line| line.contains("any block on 1b, ")).unwrap();
    assert_eq!(run(&["grade", work, line, "--whole"]).code, 0, "{line}");
}

#[test]
fn blocks_and_twins_are_merged_and_a_line_is_cut_where_it_rejoins() {
    let zukou =
        run(&["check", ZUKOU_5, "--manuscript", "--lang", "ja", "--nodes", "1500000", "--threads", "1"]).out;
    assert!(zukou.contains("84玉は85歩、83玉") && zukou.contains("以下作意同様"), "{zukou}");
    let blocks = run(&["check", &work("zukou-003"), "--manuscript", "--lang", "ja", "--nodes", "300000"]).out;
    assert!(blocks.contains("合は"), "{blocks}");

    let listed = objects(&["check", SOUND, "--full"]).0[0]["tries"].as_array().unwrap().len();
    let text = run(&["check", SOUND, "--full"]).out;
    let told = text
        .split("Tries, the hardest")
        .nth(1)
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("  ("))
        .count();
    assert!(told + 5 <= listed && unwrapped(&text).contains("likewise"), "{told} {listed}");
}
