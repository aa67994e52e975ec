//! Reading people's files.

mod common;

use common::*;
use fastrand::Rng;
use kanju::{DefenderHand, ReadError, Record, Records};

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
    for (name, bytes) in files() {
        match read(bytes) {
            Err(error) => assert!(name.starts_with("bad-"), "{name}: {error}"),
            Ok(record) => {
                assert_eq!(
                    (record.position.to_string(), &record.broken_move),
                    (ZUKOU_5.to_owned(), &None),
                    "{name}"
                );
                assert!(
                    record.moves.is_empty() || usi(&record.moves) == *solution && !record.is_game,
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
    match rng.u8(..4) {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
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
        assert!(error.line == line && error.cause.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn oversized_files_are_refused() {
    let deep_kif = (1..1100).fold(text("utf8-named-kif.kif"), |text, ply| text + &format!("変化：{ply}手\n"));
    let deep_jkf = format!("{{\"moves\":[{}{}]}}", "{\"forks\":[[".repeat(5000), "]]}".repeat(5000));
    let long_line = format!("*{}\n{}", "x".repeat(70_000), text("diagram-only.bod"));
    for (text, cause) in [(deep_kif, "nested"), (deep_jkf, "nested"), (long_line, "longer than")] {
        assert!(read(text).unwrap_err().cause.contains(cause));
    }
    let endless = Records::new(std::io::repeat(b'x'), DefenderHand::Auto).next();
    assert!(endless.unwrap().unwrap_err().cause.contains("larger than"));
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
        assert!(record.is_game && usi(&record.moves) == "7g7f 3c3d", "{game}");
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
