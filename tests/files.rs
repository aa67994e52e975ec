//! Reading people's files.

mod common;

use common::*;
use fastrand::Rng;
use kanju::format::{DefenderHand, ReadError, Record, Records};

fn read(bytes: impl AsRef<[u8]>) -> Result<Record, ReadError> {
    let mut records: Vec<_> = Records::new(bytes.as_ref(), DefenderHand::Auto).collect();
    assert_eq!(records.len(), 1);
    records.remove(0)
}

fn files() -> Vec<(String, Vec<u8>)> {
    let entries = std::fs::read_dir(data("files")).unwrap().map(Result::unwrap);
    let mut files: Vec<_> = entries
        .map(|entry| (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap()))
        .collect();
    files.sort();
    files
}

fn text(name: &str) -> String {
    let bytes = std::fs::read(data(&format!("files/{name}"))).unwrap();
    let text =
        String::from_utf8(bytes.clone()).unwrap_or_else(|_| encoding_rs::SHIFT_JIS.decode(&bytes).0.into());
    text.replace("\r\n", "\n")
}

#[test]
fn every_sample_gives_the_position_and_its_whole_solution() {
    let solution = &table("edo.tsv")[2]["line"];
    let is_zukou =
        |name: &str| table("files.tsv").iter().any(|row| row["file"] == name && row["position"] == ZUKOU_5);
    for (name, bytes) in files().into_iter().filter(|(name, _)| is_zukou(name) || name.starts_with("bad-")) {
        match read(bytes) {
            Err(error) => assert!(name.starts_with("bad-"), "{name}: {error}"),
            Ok(record) => {
                assert_eq!(
                    (record.position.to_string(), &record.broken_move),
                    (ZUKOU_5.to_owned(), &None),
                    "{name}"
                );
                assert!(
                    record.moves.is_empty()
                        || usi(&record.moves) == *solution && record.solution_from == Some(0),
                    "{name}"
                );
                assert!(
                    !name.contains(".kif")
                        || record.composer() == Some("伊藤看寿") && record.stated_length == Some(21),
                    "{name}"
                );
            }
        }
    }
}

fn encoded(rng: &mut Rng, text: &str) -> Vec<u8> {
    let marked = if rng.bool() { format!("\u{feff}{text}") } else { text.to_owned() };
    match rng.u8(..5) {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        3 => encoding_rs::EUC_JP.encode(text).0.into_owned(),
        _ => encoding_rs::SHIFT_JIS.encode(text).0.into_owned(),
    }
}

#[test]
fn any_mix_of_quirks_gives_the_same_position() {
    let quirks = [
        ("龍", "竜"),
        ("v玉", "v王"),
        ("先手", "下手"),
        ("後手", "上手"),
        ("先手の持駒", "攻方の持駒"),
        ("：", ":"),
        ("\u{3000}\n", "\n"),
        (" \n", "\n"),
        ("\u{3000}", " "),
        ("歩十六", "歩16"),
        ("金三\u{3000}銀", "金三、銀"),
        ("  ９", "5手詰ではない 図巧 第5番\n  ９"),
        ("|一", "|"),
        ("\n", "\r\n"),
    ];
    let mut rng = Rng::with_seed(8);
    let samples = [
        "utf8-named-kif.kif",
        "hand-all-the-rest.kifu",
        "diagram-only.bod",
        "moves.ki2",
        "rows.csa",
        "record.jkf",
    ];
    for _ in 0..600 {
        let original = text(rng.choice(samples).unwrap());
        let text = quirks
            .iter()
            .filter(|_| rng.bool())
            .fold(original.clone(), |text, (from, to)| text.replace(from, to));
        let record = read(encoded(&mut rng, &text)).unwrap_or_else(|error| panic!("{error} in {text}"));
        assert_eq!(
            (record.position.to_string(), record.moves),
            (ZUKOU_5.to_owned(), read(original).unwrap().moves),
            "{text}"
        );
    }
}

#[test]
fn doubtful_files_are_refused_with_the_line_and_the_cause() {
    let bod = text("diagram-only.bod");
    for (text, line, cause) in [
        (text("bad-rank-missing.kifu"), 8, "rank 5 is missing"),
        (text("bad-two-pawns.kifu"), 4, "two unpromoted pawns"),
        (bod.replace("先手の", "羽生の"), 14, "whose hand"),
        (bod.replace("歩二", "歩たくさん"), 14, "cannot read the hand"),
        (bod.replace("先手の", "後手の"), 14, "given twice"),
        (bod.replace("角\u{3000}歩二", "角\n歩二"), 15, "cannot tell what"),
        (bod.replace("９ ８ ７ ６ ５ ４ ３ ２ １", "１ ２ ３ ４ ５ ６ ７ ８ ９"), 2, "which way up"),
        (bod.replace("| 飛 ・", "| 飛"), 10, "9 squares"),
        (bod.repeat(2), 18, "one problem"),
        (text("rows.csa").replace("P4 *  * -OU *  *  *  *  *  * \n", ""), 2, "rank 4 is missing"),
        (text("piece-list.csa").replace("81UM", "91UM"), 2, "two pieces"),
        ("手合割：詰将棋\n".to_owned(), 1, "no board"),
        ("{\"a\": 1}".to_owned(), 1, "not JKF"),
        ("hello\n".to_owned(), 1, "no position found"),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.line == line && error.to_string().contains(cause), "{cause}: {error}");
    }
}

#[test]
fn oversized_files_are_refused() {
    let deep_kif = (1..1100).fold(text("utf8-named-kif.kif"), |text, ply| text + &format!("変化：{ply}手\n"));
    let deep_jkf = format!("{{\"moves\":[{}{}]}}", "{\"forks\":[[".repeat(5000), "]]}".repeat(5000));
    let titles = "x\n".repeat(300_000) + &text("diagram-only.bod");
    let values = format!("{{\"header\":{{\"a\":[{}0]}},\"moves\":[]}}", "0,".repeat(300_000));
    let long_line = format!("*{}\n{}", "x".repeat(70_000), text("diagram-only.bod"));
    for (text, cause) in [
        (deep_kif, "nested"),
        (deep_jkf, "nested"),
        (long_line, "longer than"),
        (titles, "more than"),
        (values, "more than"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(cause));
    }
    let endless = Records::new(std::io::repeat(b'x'), DefenderHand::Auto).next();
    assert!(endless.unwrap().unwrap_err().to_string().contains("larger than"));
}

#[test]
fn a_game_is_told_from_a_problem() {
    for game in [
        "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n3 投了\n変化：2手\n2 ８四歩(83)\n",
        "▲７六歩 △３四歩\n",
        "V2.2\nPI\n+\n+7776FU,T3\n-3334FU\n%TORYO\n",
        r#"{"moves":[{},{"move":{"from":{"x":7,"y":7},"to":{"x":7,"y":6},"piece":"FU"}},{"move":{"from":{"x":3,"y":3},"to":{"x":3,"y":4},"piece":"FU"}}]}"#,
        "position startpos moves 7g7f 3c3d # a comment\n",
    ] {
        let record = read(game).unwrap();
        assert!(record.solution_from.is_none() && usi(&record.moves) == "7g7f 3c3d", "{game}");
    }
    let handicap = read("手合割：二枚落ち\n1 ６二銀(71)\n").unwrap();
    assert!(handicap.position.to_string().starts_with("lnsgkgsnl/9/") && usi(&handicap.moves) == "7a6b");
}

#[test]
fn a_list_goes_on_after_a_bad_line() {
    let list = format!("garbage\n\n{MATE_IN_1}\n{}\nsfen {NO_MATE}\n", "9".repeat(100_000));
    let lines: Vec<_> = Records::new(list.as_bytes(), DefenderHand::Given)
        .map(|item| item.map(|r| r.line).map_err(|e| e.line))
        .collect();
    assert_eq!(lines, [Err(1), Ok(Some(3)), Err(4), Ok(Some(5))]);
}

#[test]
fn mutated_files_give_a_valid_record_or_an_error() {
    let (mut rng, files, mut accepted) = (Rng::with_seed(9), files(), 0);
    for _ in 0..6000 {
        let mut bytes = rng.choice(&files).unwrap().1.clone();
        for _ in 0..rng.u8(1..4) {
            let (at, other) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
            match rng.u8(..3) {
                0 => bytes[at] = rng.u8(..),
                1 => bytes.insert(at, bytes[other]),
                _ => drop(bytes.drain(at..(at + rng.usize(1..8)).min(bytes.len()))),
            }
        }
        for record in Records::new(&bytes[..], DefenderHand::Auto).flatten() {
            let mut position: kanju::Position = record.position.to_string().parse().unwrap();
            record.moves.iter().for_each(|&mv| position.play(mv).unwrap());
            accepted += 1;
        }
    }
    assert!((500..5500).contains(&accepted), "{accepted}");
}

#[test]
fn the_program_reads_every_sample_as_its_table_says() {
    for row in table("files.tsv") {
        let output = kanju()
            .args(["solve", &data(&format!("files/{}", row["file"])), "--json", "--nodes", "1"])
            .output();
        let json: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        assert_eq!(json["sfen"].as_str().unwrap_or("invalid"), row["position"], "{}", row["file"]);
        match row["also"].split_once('=') {
            Some(("stated", plies)) => assert_eq!(json["stated"].to_string(), plies, "{}", row["file"]),
            Some(("title", title)) => assert_eq!(json["title"], title),
            Some((field, moves)) => {
                assert_eq!(json[field], serde_json::json!(moves.split(' ').collect::<Vec<_>>()))
            }
            None => {}
        }
    }
}

#[test]
fn a_length_is_read_however_it_is_written() {
    let bod = text("diagram-only.bod");
    for (written, plies) in [
        ("二百三", 203),
        ("一一七", 117),
        ("1,525", 1525),
        ("千五百二十五", 1525),
        ("二〇三", 203),
        ("２１", 21),
        ("十一", 11),
    ] {
        for text in
            [format!("手数：{written}手\n{bod}"), format!("{bod}1 ６三角打\n2 詰み\nまで{written}手で詰み\n")]
        {
            assert_eq!(read(&text).unwrap().stated_length, Some(plies), "{text}");
        }
    }
    assert_eq!(read(format!("{bod}手数＝40\n▲６三角\nまで61手詰\n")).unwrap().stated_length, Some(21));
}

#[test]
fn a_move_is_read_with_any_spacing_time_or_comment() {
    for last in [
        "4同　銀(31)",
        "４ 同　　銀　(31) (0:01/ 0:00:02)+",
        "4 △２二銀(31) ( 0:01/) # 別の手",
        "4\t同銀(31)\n5 不戦勝",
    ] {
        let record = read(format!("1７六歩(77)\n2 ３四歩(33)\n&しおり\n3 ２二角　成(88)\n{last}\n")).unwrap();
        assert_eq!((usi(&record.moves), record.broken_move), ("7g7f 3c3d 8h2b+ 3a2b".into(), None), "{last}");
    }
}

#[test]
fn a_game_that_ends_in_a_foul_stops_before_it() {
    for game in [
        "▲７六歩 △３四歩 ▲３三角成 △８四歩\nまで4手で先手の反則勝ち",
        "PI\n+\n+7776FU\n-3334FU\n+8833UM\n-8384FU\n%ILLEGAL_MOVE",
    ] {
        let record = read(game).unwrap();
        assert_eq!((record.moves.len(), record.ends_in_foul, record.broken_move), (3, true, None), "{game}");
    }
    assert!(read("▲７六歩 △３四歩 ▲３三角成 △８四歩").unwrap().broken_move.is_some());
}

#[test]
fn nothing_after_an_ending_is_dropped_silently() {
    let (game, bod) = ("1 ７六歩(77)\n2 ３四歩(33)\n3 投了\n", text("diagram-only.bod"));
    let step = r#"{"move":{"from":{"x":7,"y":7},"to":{"x":7,"y":6},"piece":"FU"}}"#;
    for (text, cause) in [
        ("PI\n+\n+7776FU\n%MATTA\n+2726FU\n".to_owned(), "go on after '%MATTA'"),
        ("▲７六歩\nまで1手で中断\n△３四歩\n".to_owned(), "go on after"),
        (format!(r#"{{"moves":[{{"special":"CHUDAN"}},{step}]}}"#), "go on after"),
        (game.repeat(2), "second record"),
        (format!("{game}変化：2手\n2 ８四歩(83)\n{game}"), "second record"),
        (format!("{game}{bod}"), "second record"),
        ("先手：A\n▲７六歩\n先手：B\n△３四歩\n".to_owned(), "second record"),
        ("V2.2\nPI\n+\n%TORYO\nV2.2\nPI\n+\n".to_owned(), "second record"),
    ] {
        let error = read(&text).map_or_else(Some, |record| record.broken_move);
        assert!(error.is_some_and(|error| error.to_string().contains(cause)), "{text}");
    }
}

#[test]
fn a_damaged_character_spoils_only_its_own_line() {
    let text = text("diagram-only.bod");
    for body in [text.as_bytes(), &encoding_rs::SHIFT_JIS.encode(&text).0] {
        assert_eq!(read([b"# \xe8\xff\x81\n", body].concat()).unwrap().position.to_string(), ZUKOU_5);
    }
}
