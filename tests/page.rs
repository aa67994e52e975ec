//! The page's calls, made as its script makes them.

use kanju::page::answer;
use kanju::request::Runner;
use serde_json::{Value, json};

const BRANCHES: &str = include_str!("data/files/branches.kifu");
const COOKED: &str = "5R3/7gk/8p/9/6N2/9/9/9/9 b 2S 1 moves S*2a 2b2a S*2c 1b1a 4a2a+ 1a2a G*2b";
const TWO_PAWNS: &str = "| ・ ・ ・ ・ ・ ・ ・ ・ 歩|八\n| ・ ・ ・ ・ ・ ・ ・ ・ 歩|九";
const LAST_RANKS: &str = "| ・ ・ ・ ・ ・ ・ ・ ・ ・|八\n| ・ ・ ・ ・ ・ ・ ・ ・ ・|九";

fn ask(call: Value, file: &str) -> Value {
    let call = serde_json::from_value(call).unwrap();
    answer(call, file.as_bytes(), &mut Runner::default(), &mut |_| false)
}

fn read(text: &str) -> Value {
    let opened = ask(json!({ "call": "read" }), text);
    assert!(opened["works"][0].is_object(), "{opened}\n{text}");
    opened["works"][0].clone()
}

fn edit(work: &Value, change: Value) -> Value {
    let edited = ask(json!({ "call": "edit", "work": work, "change": change }), "");
    edited.get("work").unwrap_or(work).clone()
}

fn examine(work: &Value) -> Value {
    ask(json!({ "call": "examine", "work": work }), "")
}

fn kif(work: &Value, result: Option<&Value>) -> String {
    ask(json!({ "call": "kif", "work": work, "result": result }), "").as_str().unwrap().to_owned()
}

/// The same work with `piece` on a cell.
fn put(work: &Value, cell: usize, piece: char) -> Value {
    let mut cells = examine(work)["board"]["cells"].as_str().unwrap().to_owned();
    cells.replace_range(cell..=cell, &piece.to_string());
    edit(work, json!({ "edit": "cells", "cells": cells }))
}

fn main_line(work: &Value, language: &str) -> String {
    let examined = examine(work);
    let text =
        |node: &Value| examined["nodes"][node.as_u64().unwrap() as usize]["text"][language].as_str().unwrap();
    examined["main"].as_array().unwrap().iter().map(text).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_invalid_diagram_keeps_all_that_is_said_about_it() {
    let whole = read(BRANCHES);
    let invalid = read(&BRANCHES.replace("歩十八", "歩十六").replace(LAST_RANKS, TWO_PAWNS));
    assert_eq!(examine(&invalid)["marked"], json!([71, 80]));
    assert_eq!(read(&kif(&invalid, None)), invalid);
    assert_eq!(put(&put(&invalid, 71, '.'), 80, '.'), whole);

    let row = read("sfen,title,solution\n4k4/9/4P4/9/4P4/9/9/9/9 b G 1,二歩,52金\n");
    assert_eq!(
        (&examine(&row)["title"], main_line(&put(&row, 40, '.'), "en")),
        (&json!("二歩"), "▲G*5b".to_owned())
    );
}

#[test]
fn a_piece_that_is_changed_and_changed_back_makes_the_same_move() {
    for (sfen, cell, faces) in [
        ("8k/9/9/9/9/9/9/9/7B1 b - 1 moves 2i3h", 79, "JbjB"),
        ("8k/9/7S1/9/9/9/9/9/9 b - 1 moves 2c2b", 25, "KdkD"),
    ] {
        let work = read(sfen);
        assert_eq!(faces.chars().fold(work.clone(), |work, face| put(&work, cell, face)), work);
    }
    let csa = read("P-51OU\nP+16KA19FU18FU\n+\n+1652UM\n");
    assert_eq!(main_line(&put(&csa, 80, '.'), "en"), "▲B-5b+");
}

#[test]
fn moves_after_one_that_fails_stay_and_play_again() {
    let whole = read(BRANCHES);
    for wrong in ["４二銀(41)", "あれ"] {
        let broken = read(&BRANCHES.replacen("５二角成(16)", wrong, 1).replace("同　銀", "５二銀"));
        assert_eq!(examine(&broken)["replayed"], 0);
        assert_eq!(read(&kif(&broken, None)), broken);
        assert_eq!(edit(&broken, json!({ "edit": "play", "node": 0, "played": "1f5b+" })), whole);
    }
    let usi = read("3sks3/9/4S4/9/9/9/9/9/9 b S 1 moves 1f5b+ 4a5b S*4b");
    assert_eq!(main_line(&usi, "ja"), "▲５二駒成(16) △５二銀(41) ▲４二銀打");
    assert_eq!(main_line(&put(&read(&kif(&usi, None)), 53, 'B'), "ja"), "▲５二角成 △同銀左 ▲４二銀打");
}

#[test]
fn a_slip_into_a_variation_loses_no_line_and_moves_no_comment() {
    let typed = |work: &Value, text: &str| edit(work, json!({ "edit": "solution", "text": text }));
    let lines = |work: &Value| {
        let text = kif(work, None);
        let record = kanju::Records::new(text.as_bytes(), Default::default()).next().unwrap().unwrap();
        let mut lines = vec![(0, String::new())];
        let mut at = 0;
        while let Some((node, line)) = lines.get(at).cloned() {
            for &child in &record.tree[node].children {
                let node = &record.tree[child];
                lines.push((child, format!("{line}{:?}{:?}", node.step, node.comments)));
            }
            at += 1;
        }
        lines.into_iter().map(|(_, line)| line).collect::<Vec<_>>()
    };
    let work = read(BRANCHES);
    for slip in ["52角成 同銀右 42銀打", "52角成 同銀右 62銀打", "52角成 同銀右", "52角成 同銀右 99銀打 11玉"]
    {
        let mended = typed(&typed(&work, slip), "52角成 同銀左 42銀打");
        assert_eq!(main_line(&mended, "ja"), main_line(&work, "ja"));
        let kept = lines(&mended);
        assert!(lines(&work).iter().all(|line| kept.contains(line)), "{slip}: {}", kif(&mended, None));
    }
}

#[test]
fn kanjus_remarks_stay_apart_and_go_with_the_diagram() {
    let work = edit(&read(COOKED), json!({ "edit": "comment", "node": 1, "text": "not [Kanju]!" }));
    let end = ask(json!({ "call": "search", "work": work, "command": "check", "seconds": 0 }), "");
    let result = &end["report"]["words"]["ja"]["kif"];
    let saved = kif(&work, Some(result));
    assert!(saved.contains("不完全作") && saved.contains("[Kanju+]"), "{saved}");

    let reopened = read(&saved);
    assert_eq!((kif(&reopened, None), kif(&reopened, Some(result))), (saved.clone(), saved));
    assert_eq!(put(&put(&reopened, 80, 'G'), 80, '.'), work);
    let link = |work| ask(json!({ "call": "link", "work": work }), "");
    assert_eq!(link(&reopened), link(&work));
}

#[test]
fn no_edit_moves_a_hand_to_the_other_side() {
    let hands = |work: &Value| examine(work)["board"]["hands"].clone();
    let game = read("startpos moves 7g7f 3c3d 8h2b+ 3a2b 2g2f");
    for edited in
        [edit(&game, json!({ "edit": "turn", "white": false })), put(&game, 4, '.'), put(&game, 76, '.')]
    {
        assert_eq!(hands(&edited), hands(&game));
    }
    let work = read(BRANCHES);
    let two_kings = put(&work, 80, 'H');
    for edited in
        [put(&two_kings, 4, '.'), edit(&two_kings, json!({ "edit": "turn", "white": true })), two_kings]
    {
        assert_eq!(hands(&edited), hands(&work));
    }
}

#[test]
fn a_damaged_link_gives_what_it_still_holds() {
    let work = read(BRANCHES);
    let link = format!(
        "https://example.org/#{}",
        ask(json!({ "call": "link", "work": work }), "").as_str().unwrap()
    );
    let open = |text: &str| ask(json!({ "call": "read-link", "text": text }), "");
    for end in ["", ".", ")", "。", "%E3%80%82どうぞ", ")."] {
        let opened = open(&format!("{link}{end}"));
        assert_eq!((&opened["works"][0], &opened["warnings"]["en"]), (&work, &json!([])), "{end}");
        assert_eq!(read(&format!("{link}{end}"))["nodes"], work["nodes"]);
    }
    for length in 0..link.len() {
        let opened = open(&link[..length]);
        assert!(opened["error"].is_object() || opened["warnings"]["en"][0].is_string(), "{length}");
    }
    assert_eq!(main_line(&open(&link[..link.len() - 9])["works"][0], "en"), main_line(&work, "en"));
}

#[test]
fn after_any_edits_a_kif_and_a_link_read_back_as_the_work() {
    let mut random = fastrand::Rng::with_seed(32);
    let starts =
        [BRANCHES, COOKED, "startpos moves 7g7f 3c3d 8h2b+", "4k4/9/9/9/9/9/9/9/4K4 b RGr 1 moves R*5e"];
    for round in 0..60 {
        let mut work = read(starts[round % starts.len()]);
        for _ in 0..25 {
            let examined = examine(&work);
            let node = random.usize(..work["nodes"].as_array().unwrap().len());
            let legal = || {
                let mut moves = Vec::new();
                let mut at = node;
                while at > 0 {
                    moves.insert(0, examined["nodes"][at]["move"].as_str()?);
                    at = work["nodes"][at]["parent"].as_u64()? as usize;
                }
                let call = json!({ "call": "play", "sfen": examined["start"].as_str()?, "moves": moves });
                ask(call, "")["legal"].as_array().cloned()
            };
            let texts = ["", "52角成 同銀左 42銀", "S*2a 2b2a 9i9h 1b1a", "21銀 同金 23銀 99玉 同歩", "22合"];
            let change = match random.usize(..12) {
                0 => {
                    let piece = char::from(*random.choice(b"....CDGgcJh").unwrap());
                    work = put(&work, random.choice([3, 4, 5, 16, 22, 53, 76]).unwrap(), piece);
                    continue;
                }
                1 => json!({ "edit": "turn", "white": random.bool() }),
                2 => {
                    json!({ "edit": "held", "white": random.bool(), "kind": random.usize(..7), "count": random.u8(..22) / 8 })
                }
                3 => json!({ "edit": "comment", "node": node, "text": "一\n\n二" }),
                4 => json!({ "edit": "solution", "text": random.choice(texts) }),
                5 => json!({ "edit": "promote", "node": node }),
                6 => json!({ "edit": "cut", "node": node }),
                7 => json!({ "edit": "ply", "ply": node }),
                8 => json!({ "edit": "stated", "plies": random.u8(..4) }),
                _ => match legal().and_then(|moves| random.choice(moves)) {
                    Some(legal) => json!({ "edit": "play", "node": node, "played": legal["move"] }),
                    None => json!({ "edit": "title", "text": "題" }),
                },
            };
            work = edit(&work, change.clone());
            let text = kif(&work, None);
            let back = read(&text);
            assert_eq!(kif(&back, None), text, "{change}");
            assert_eq!(
                (&back["nodes"], &examine(&back)["subject"]),
                (&work["nodes"], &examine(&work)["subject"]),
                "{text}"
            );
            let link = format!("#{}", ask(json!({ "call": "link", "work": work }), "").as_str().unwrap());
            assert_eq!(ask(json!({ "call": "read-link", "text": link }), "")["works"][0], work);
        }
    }
}

#[test]
fn a_repair_that_shifts_the_diagram_or_changes_the_hand_keeps_the_comments_and_the_variations() {
    let work = read("3sks3/9/4S4/9/9/8B/9/9/9 b S 1 moves 1f5b+ 4a5b S*4b");
    let work = edit(&work, json!({ "edit": "comment", "node": 3, "text": "the mate" }));
    let work = edit(&work, json!({ "edit": "play", "node": 1, "played": "6a5b" }));
    let taken = |sfen: &str, solution: [&str; 3]| {
        let work = edit(&work, json!({ "edit": "take", "sfen": sfen, "solution": solution, "newPlies": 0 }));
        let examined = examine(&work);
        let last = examined["main"][2].as_u64().unwrap() as usize;
        assert_eq!(work["nodes"][last]["comments"], json!(["the mate"]));
        let moves = examined["nodes"].as_array().unwrap().iter().filter_map(|node| node["move"].as_str());
        (moves.collect::<Vec<_>>().join(" "), examined["nodes"].as_array().unwrap().len())
    };
    let nodes = examine(&work)["nodes"].as_array().unwrap().len();
    assert_eq!(
        taken("2sks4/9/3S5/9/9/7B1/9/9/9 b S2rb4g4n4l18p 1", ["2f6b+", "5a6b", "S*5b"]),
        ("2f6b+ 5a6b S*5b 7a6b".to_owned(), nodes)
    );
    assert_eq!(
        taken("3sks3/9/4S4/9/9/8B/9/9/9 b G2rb3gs4n4l18p 1", ["1f5b+", "4a5b", "G*4b"]),
        ("1f5b+ 4a5b G*4b 6a5b".to_owned(), nodes)
    );
}
