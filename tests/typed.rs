//! Positions and solutions as people really send them, through the real program.

mod common;

use common::*;
use serde_json::{Value, json};

fn read(text: impl AsRef<[u8]>) -> Vec<Value> {
    objects(&["solve", &Folder::new().file("a", text), "--nodes", "1"]).0
}

#[test]
fn an_sfen_is_found_in_quotes_after_a_label_or_in_a_link() {
    let joined = MATE_IN_3.replace(' ', "_");
    let encoded = MATE_IN_3.replace('/', "%2F").replace(' ', "+");
    for text in [
        format!("\"{MATE_IN_3}\""),
        format!("「sfen {MATE_IN_3}」"),
        format!("局面：{MATE_IN_3}"),
        format!("Problem 1: '{MATE_IN_3}' is easy"),
        format!("sfen {joined}"),
        format!("https://lishogi.org/editor/{joined}"),
        format!("https://example.org/kanju/#v=1&sfen={encoded}"),
        "攻方：53銀 16角　玉方：51玉 41銀 61銀　持駒：銀".to_owned(),
        "玉方 ５一玉、４一・６一銀 持駒 残り全部 攻方 ５三銀、１六角 持駒 銀".to_owned(),
        "White: K51, S41, 61 Black: S53 B16 In hand: 1S".to_owned(),
    ] {
        assert_eq!(column(&read(&text), "sfen"), json!([MATE_IN_3]), "{text}");
        assert_eq!(objects(&["solve", &text, "--nodes", "1"]).0[0]["sfen"], MATE_IN_3, "{text}");
    }
    let link =
        &read(format!("https://example.org/#v=1&sfen={encoded}&moves=1f5b%2B+4a5b&stated=3&title=%E5%A4%A2"))
            [0];
    assert_eq!(json!([link["recorded"], link["stated"], link["title"]]), json!([["1f5b+", "4a5b"], 3, "夢"]));
    assert!(
        read(format!("https://example.org/#v=9&sfen={encoded}"))[0]["error"]
            .as_str()
            .unwrap()
            .contains("newer")
    );
}

#[test]
fn titles_and_remarks_round_an_sfen_are_no_errors() {
    assert_eq!(column(&read(format!("{MATE_IN_3}\n3手詰です。\nGood luck!\n")), "sfen"), json!([MATE_IN_3]));
    let titled = read(format!("第1問\n{MATE_IN_3}\n3手詰\n\n第2問\n{MATE_IN_1}\n"));
    assert_eq!(column(&titled, "title"), json!(["第1問", "第2問"]));
    // In a plain list every line gets its answer.
    assert_eq!(read(format!("{MATE_IN_3}\nnot a position\n{MATE_IN_1}\n")).len(), 3);
    // A record that only quotes one is read as itself.
    assert_eq!(
        column(&read(format!("備考：{MATE_IN_3}\n{}", diagram(MATE_IN_1))), "sfen"),
        json!([MATE_IN_1])
    );
}

#[test]
fn a_piece_list_may_have_a_title_wrapped_lines_and_a_solution() {
    let work = &read(
        "第1問\n作者：山田\n玉方：\n51玉 41銀\n61銀\n攻方：53銀、\n16角\n持駒：銀\n作意：52角成、同銀右、62銀迄3手詰\n",
    )[0];
    assert_eq!(
        json!([work["sfen"], work["title"], work["composer"], work["stated"]]),
        json!([MATE_IN_3, "第1問", "山田", 3])
    );
    assert_eq!(work["recorded"], json!(["1f5b+", "6a5b", "S*6b"]));
    for (text, cause) in [
        ("持駒：銀\n攻方：53銀 16角\n玉方：51玉\n41銀 61銀\n", "more pieces or the solution"),
        ("玉方：51玉\n攻方：53ゴールド\n", "53ゴールド"),
        ("玉方：51玉 攻方：51銀", "two pieces"),
    ] {
        assert!(read(text)[0]["error"].as_str().unwrap().contains(cause), "{text}");
    }
}

#[test]
fn a_solution_is_read_as_it_is_printed() {
    for text in [
        "A52角成、(イ)同銀右、B62銀迄3手。",
        "▲５二角成！　イ△同銀右（同銀左は４二銀）　▲６二銀打　以上3手詰め",
        "52角(成) → ㋑同銀右 → 6ニ銀!! の3手詰",
        "1. B-52+! [a] Sx52(61) 2. S*62",
    ] {
        assert_eq!(objects(&["grade", MATE_IN_3, text]).0[0]["result"], "correct", "{text}");
        let file = format!("{}{text}\n", diagram(MATE_IN_3));
        assert!(
            text.starts_with('1') || read(&file)[0]["recorded"] == json!(["1f5b+", "6a5b", "S*6b"]),
            "{text}"
        );
    }
}

#[test]
fn games_are_read_with_any_ending_or_handicap() {
    for word in ["resign", "win", "timeout", "rep_draw", "break", "time_up"] {
        assert_eq!(read(format!("startpos moves 7g7f {word}"))[0]["error"], json!(null), "{word}");
    }
    for (name, start, hands) in [
        ("歩三兵", "4k4/9/9/", "3p"),
        ("裸玉", "4k4/9/9/", "-"),
        ("トンボ＋桂香", "ln2k2nl/1r5b1/", "-"),
        ("トンボ", "4k4/1r5b1/", "-"),
        ("飛香得", "lnsgkgsn1/7b1/", "RL"),
        ("八枚得", "3gkg3/9/", "RB2S2N2L"),
    ] {
        let sfen = read(format!("手合割：{name}\n"))[0]["sfen"].as_str().unwrap().to_owned();
        assert!(sfen.starts_with(start) && sfen.ends_with(&format!(" w {hands} 1")), "{name}: {sfen}");
    }
}

#[test]
fn a_tables_encoding_is_decided_once_and_a_tsv_cell_keeps_its_quotes() {
    // In Shift_JIS the first title is good UTF-8 too.
    let table = format!("sfen,title\n{MATE_IN_1},驟雨\n{MATE_IN_1},夕立\n");
    assert_eq!(column(&read(encoding_rs::SHIFT_JIS.encode(&table).0), "title"), json!(["驟雨", "夕立"]));
    let cells = ["\"夢\"", "\"夢\" の跡", "\"夢", "\"\"\"夢\"\" の跡\"", "\"上\n下\"", "\"上\t下\""];
    let rows: String = cells.iter().map(|cell| format!("{MATE_IN_1}\t{cell}\n")).collect();
    assert_eq!(
        column(&read(format!("sfen\ttitle\n{rows}")), "title"),
        json!(["\"夢\"", "\"夢\" の跡", "\"夢", "\"夢\" の跡", "上\n下", "上\t下"])
    );
    assert_eq!(read(format!("\"sfen\"\t\"title\"\n\"{MATE_IN_1}\"\t\"夢\"\n"))[0]["title"], "夢");
}

#[test]
fn a_folder_is_read_in_the_order_of_its_numbers() {
    for names in [["第２問", "第９問", "第１０問"], ["第二問", "第九問", "第十問"]] {
        let folder = Folder::new();
        let paths = names.map(|name| folder.file(name, diagram(MATE_IN_1)));
        assert_eq!(column(&objects(&["solve", &folder.path("")]).0, "source"), json!(paths));
    }
}

#[test]
fn what_is_no_text_is_called_that() {
    let mut rng = fastrand::Rng::with_seed(22);
    let noise: Vec<_> = std::iter::repeat_with(|| rng.u8(..)).take(3000).collect();
    for start in
        [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], b"\xff\xd8\xff\xe0", b"%PDF-1.7\n", b"PK\x03\x04", b""]
    {
        assert!(
            read([start, &noise].concat())[0]["error"].as_str().unwrap().contains("not text"),
            "{start:?}"
        );
    }
}

#[test]
fn marks_full_names_and_spoken_words_are_read_wherever_moves_are() {
    let list = "※攻方：53銀将・16角行　玉方：51王将・41銀将・61銀将　持駒：銀将\n";
    for text in [
        "52角成・同銀左・42銀まで3手詰",
        "52角成り､※同じく銀将左、※1 42銀将打ち",
        "▲５二角行成る／△同銀左上がる／▲４二銀打つ",
        "☆52角なり･同銀左･42銀うち",
    ] {
        assert_eq!(objects(&["grade", MATE_IN_3, text]).0[0]["result"], "correct", "{text}");
        for file in [
            format!("{}{text}\n", diagram(MATE_IN_3)),
            format!("{}{text}\nまで3手詰\n※同銀右は62銀まで\n・同玉は不可\n", diagram(MATE_IN_3)),
            format!("{list}{text}\n"),
            format!("sfen\t作意\n{MATE_IN_3}\t{text}\n"),
        ] {
            let work = &read(&file)[0];
            assert_eq!(
                json!([work["sfen"], work["recorded"]]),
                json!([MATE_IN_3, ["1f5b+", "4a5b", "S*4b"]]),
                "{file}"
            );
        }
    }
    let position: kanju::Position = "4k4/9/9/9/4+P1+S2/+R8/7N1/8L/4K4 b -".parse().unwrap();
    for (text, mv) in [
        ("54と金", "5e5d"),
        ("34成り銀", "3e3d"),
        ("86竜王", "9f8f"),
        ("15桂馬", "2g1e"),
        ("13香車ならず", "1h1c"),
        ("13香成らず", "1h1c"),
        ("58玉将", "5i5h"),
    ] {
        assert_eq!(usi(&position.read_moves(text).0), mv, "{text}");
    }
    // Where two bishops can go to a square, 角行 is also the old way to name the one that goes forward.
    let bishops: kanju::Position = "1k7/9/9/3B5/9/3B5/9/9/4K4 b -".parse().unwrap();
    assert_eq!(usi(&bishops.read_moves("55角行").0), "6f5e");
    assert_eq!(bishops.read_answer("55角行").0.len(), 2);
}

#[test]
fn the_names_of_players_are_no_list_of_pieces() {
    let end = "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 1";
    for names in [
        "先手：先手\n後手：後手",
        "先手：\n後手：",
        "先手：K17\n後手：山田（後手）",
        "先手：P22\n後手：Black",
    ] {
        for moves in ["▲７六歩 △３四歩", "☗７六歩 ☖３四歩", "７六歩 ３四歩"] {
            // With no marks, the moves under a label do read as the pieces beside a king on 1g.
            if !(names.contains("K17") && moves.starts_with('７')) {
                assert_eq!(read(format!("{names}\n{moves}\n"))[0]["sfen"], end, "{names} {moves}");
            }
        }
    }
    assert_eq!(read("先手：\n53歩\n後手：\n51玉\n持駒：金\n")[0]["sfen"], MATE_IN_1);
}

#[test]
fn the_fence_round_a_text_from_a_chat_is_passed_over() {
    for text in [
        format!("{MATE_IN_1}\n"),
        format!("番号,sfen\n1,{MATE_IN_1}\n"),
        format!("{}\n", json!({ "sfen": MATE_IN_1 })),
        "P-51OU\nP+53FU00KI\n+\n".to_owned(),
    ] {
        let works = read(format!("```text\n{text}```\n"));
        assert_eq!(
            [column(&works, "sfen"), column(&works, "title")],
            [json!([MATE_IN_1]), json!([null])],
            "{text}"
        );
    }
}

#[test]
fn a_slip_in_the_first_row_of_json_lines_spoils_only_that_row() {
    let rows = read(format!("{{\"sfen\": \"{MATE_IN_1}\",}}\n{{\"id\": 2.0, \"sfen\": \"{MATE_IN_1}\"}}\n"));
    assert!(rows[0]["error"].as_str().unwrap().contains("malformed JSON"));
    assert_eq!((&rows[1]["id"], &rows[1]["sfen"]), (&json!(2), &json!(MATE_IN_1)));
}
