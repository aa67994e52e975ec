//! Problems in TSV, CSV and JSON Lines.

mod common;

use common::*;
use kanju::format::{DefenderHand, Expectation, Id, ParseError, ReadError, Record, Records};
use serde_json::json;

fn read(bytes: &[u8]) -> Vec<Result<Record, ReadError>> {
    Records::new(bytes, DefenderHand::Auto).collect()
}

fn saved(text: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

fn clean() -> String {
    format!(
        "id\tsfen\tstated\tsolution\texpect\n図巧 表①\t{MATE_IN_3}\t3\t▲５二角成 △同銀左 ▲４二銀打\tmate 3\n\
         b\t{NO_MATE}\t\t\tnomate\n"
    )
}

#[test]
fn a_row_gives_its_name_claims_and_expectation() {
    let rows: Vec<_> = read(clean().as_bytes()).into_iter().map(Result::unwrap).collect();
    assert_eq!(rows[0].id, Some(Id::Text("図巧 表①".into())));
    assert_eq!((usi(&rows[0].moves).as_str(), rows[0].stated_length), ("1f5b+ 4a5b S*4b", Some(3)));
    let rest: Vec<_> = rows.iter().map(|row| (row.line, row.expectation)).collect();
    assert_eq!(rest, [(Some(2), Some(Expectation::MateIn(3))), (Some(3), Some(Expectation::NoMate))]);
}

#[test]
fn tables_read_alike_however_they_were_saved() {
    let (text, sjis) = (clean(), |text: &str| encoding_rs::SHIFT_JIS.encode(text).0.into_owned());
    let csv = text.replace('\t', ",");
    let quoted: String = text.lines().map(|row| format!("\"{}\"\r\n", row.replace('\t', "\",\""))).collect();
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; _] = [
        sjis(&csv.replace('\n', "\r\n")),
        sjis(&format!("今月の問題,,,,\r\n,,,,\r\n{quoted}")),
        utf16,
        format!("\u{feff}sep=;\n{}", text.replace('\t', ";")).into(),
        csv.replace('\n', "\r").into(),
        csv.replace('\n', "\n\n,,,,\n").into(),
        csv.replace(',', " , ").trim_end().into(),
        csv.replace("id,sfen", "ID,ＳＦＥＮ").replace("mate 3", "Mate 3").replace(",3,", ",3.0,").into(),
        csv.replace(",3,", ",3.00E+00,").replace(",,,", ",NA,-,").into(),
        csv.replace("mate 3", "３手詰").replace("nomate", "不詰").replace(",3,", ",三手,").into(),
        csv.replace('\n', ",\"two\nlines\",,\n").into(),
        format!(
            "{}\n{}\n",
            json!({"ID": "図巧 表①", "sfen": MATE_IN_3, "stated": 3, "expect": "mate 3",
            "solution": ["1f5b+", "4a5b", "S*4b"]}),
            json!({"id": "b", "sfen": NO_MATE, "stated": null, "expect": "nomate"})
        )
        .into(),
    ];
    let unplaced = |bytes: &[u8]| -> Vec<_> {
        read(bytes).into_iter().map(Result::unwrap).map(|mut row| (row.line.take(), row).1).collect()
    };
    for form in forms {
        assert_eq!(unplaced(&form), unplaced(text.as_bytes()), "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn a_bad_row_is_named_with_its_line_and_the_rest_go_on() {
    let text = format!(
        "A title\r\n\r\nid,sfen,stated,expect\r\n\r\na,{MATE_IN_1},soon\r\nb,,3\r\nc,{MATE_IN_1},1,525,mate\r\n\
         \"d\r\ne\",{MATE_IN_1},1,maybe\r\nf,{MATE_IN_1}\r\n\"g,{MATE_IN_1}\r\nh,{MATE_IN_1}\r\n"
    );
    let rows = read(text.as_bytes()).into_iter().map(|row| match row {
        Ok(row) => json!([row.line, row.id]),
        Err(error) => json!([error.line, error.id, <&str>::from(&error.reason)]),
    });
    let expected = json!([
        [5, "a", "unreadable-length"],
        [6, "b", "no-sfen"],
        [7, "c", "extra-cells"],
        [8, "d\ne", "unreadable-expectation"],
        [10, "f"],
        [11, null, "unclosed-quote"]
    ]);
    assert_eq!(rows.collect::<serde_json::Value>(), expected);
}

#[test]
fn a_table_that_cannot_be_read_says_why() {
    let cause = |text: String| read(text.as_bytes()).pop().unwrap().unwrap_err().reason;
    assert_eq!(cause(format!("name,position\na,{MATE_IN_1}\n")), ParseError::NoSfenColumn);
    assert_eq!(cause(json!([{ "sfen": MATE_IN_1 }]).to_string()), ParseError::JsonArray);
    assert!(matches!(cause(format!("sfen,SFEN\n{MATE_IN_1},{NO_MATE}\n")), ParseError::ColumnTwice { .. }));
    assert!(matches!(cause(format!("sfen\n\"{}", "x\n".repeat(100_000))), ParseError::LineTooLong { .. }));
    assert!(matches!(
        cause(format!("{{\"sfen\": \"{MATE_IN_1}\"}}\n{{\"sfen\n")),
        ParseError::MalformedJson { .. }
    ));
}

#[test]
fn a_comment_that_speaks_of_sfen_makes_no_table() {
    for comment in ["# name, sfen", "; name, sfen", "; sfen", "// name, sfen"] {
        let rows = read(format!("{comment}\n{MATE_IN_1} ; sfen\n").as_bytes());
        assert!(matches!(&rows[..], [Ok(row)] if row.line == Some(2)), "{comment}: {rows:?}");
    }
}

#[test]
fn an_unmet_expectation_has_its_own_exit_code() {
    let rows = [(MATE_IN_3, "mate"), (MATE_IN_3, "mate 3"), (NO_MATE, "nomate"), (MATE_IN_3, "not 1")];
    let wrong = [(MATE_IN_3, "mate 5"), (MATE_IN_3, "nomate"), (NO_MATE, "mate 1"), (MATE_IN_3, "not 3")];
    for (rows, met, code) in [(rows, true, 0), (wrong, false, 6)] {
        let rows =
            (1..).zip(rows).map(|(id, (sfen, expect))| json!({"id": id, "sfen": sfen, "expect": expect}));
        let file = saved(&rows.map(|row| format!("{row}\n")).collect::<String>());
        let path = file.path().to_str().unwrap();
        let (objects, exit) = objects(&["solve", path]);
        assert_eq!(
            (column(&objects, "id"), column(&objects, "met"), exit),
            (json!([1, 2, 3, 4]), json!(vec![met; 4]), code)
        );
        assert_eq!(run(&["solve", path]).out.contains("4 not as expected"), !met);
    }
}

#[test]
fn an_expectation_is_unmet_only_when_that_is_proved() {
    let file = saved(&format!("sfen,expect\n{ENDLESS},nomate\n{ZUKOU_5},mate 21\n"));
    let (objects, exit) =
        objects(&["solve", file.path().to_str().unwrap(), "--length", "any", "--nodes", "50000"]);
    assert_eq!(column(&objects, "verdict"), json!(["unknown", "mate"]));
    assert_eq!((column(&objects, "met"), exit), (json!([null, null]), 1));
}

#[test]
fn check_judges_by_the_rows_claims_and_every_command_carries_the_id() {
    let file = saved(&format!("id,sfen,stated\nx,{MATE_IN_3},5\n"));
    let path = file.path().to_str().unwrap();
    let (checked, exit) = objects(&["check", path]);
    assert_eq!((&checked[0]["findings"][0]["kind"], exit), (&json!("hayazume"), 3));
    for arguments in [&["check", path][..], &["scan", path], &["grade", path, "1f5b+"]] {
        assert_eq!(objects(arguments).0[0]["id"], "x");
    }
    assert!(run(&["solve", path]).out.starts_with(&format!("{path}:2 | x\n")));
}

#[test]
fn the_json_output_reads_back() {
    let first = run(&["solve", "--json", MATE_IN_3, NO_MATE]);
    let (again, _) = objects(&["solve", saved(&first.out).path().to_str().unwrap()]);
    assert_eq!(column(&again, "verdict"), json!(["mate", "nomate"]));
}

#[test]
fn columns_are_read_under_their_japanese_names() {
    let row = format!("7,{MATE_IN_3},驟雨,山田,3,52角成 同銀左 42銀,3手詰,詰将棋通信");
    let expected = read(format!("id,sfen,title,composer,stated,solution,expect,発表誌\n{row}").as_bytes());
    assert!(expected[0].as_ref().unwrap().headers.contains(&("発表誌".into(), "詰将棋通信".into())));
    for names in [
        "作品番号,SFEN,作品名,作者,手数,作意,期待,発表誌",
        "Ｎｏ．,局面（SFEN）,題名,作者名,手　数（手）,解答,Expected,発表誌",
    ] {
        assert_eq!(read(format!("{names}\n{row}").as_bytes()), expected, "{names}");
    }
    let object = json!({ "局面": MATE_IN_3, "手数": 3, "作者": "山田" }).to_string();
    let record = read(object.as_bytes()).remove(0).unwrap();
    assert_eq!((record.stated_length, record.composer()), (Some(3), Some("山田")));
}

#[test]
fn a_column_that_looks_meant_and_is_not_read_is_named_once() {
    let warned = |text: String| {
        let run = run(&["solve", saved(&text).path().to_str().unwrap(), "--json"]);
        assert_eq!((run.code, run.out.lines().count()), (0, 2), "{}", run.err);
        run.err.lines().filter_map(|line| Some(line.split('\'').nth(1)?.to_owned())).collect::<Vec<_>>()
    };
    let table = |names: &str| warned(format!("sfen,{names}\n{MATE_IN_1}\n{MATE_IN_3}\n"));
    assert_eq!(
        table("soluiton,Length,想定手数,攻方の持駒,price"),
        ["soluiton", "Length", "想定手数", "攻方の持駒"]
    );
    assert_eq!(table("解答,作意,line,stated,手数"), ["解答", "手数"]);
    assert_eq!(warned(format!("{}\n", json!({ "sfen": MATE_IN_1, "answer": "G*5b" })).repeat(2)), ["answer"]);
}

#[test]
fn same_takes_no_line_for_a_solution_that_is_none() {
    // Two unrelated works that both begin with a silver on 5b, or with a rook on 1d.
    let pair = |sfens: [&str; 2], line: &str, flags: &[&str]| {
        let file = saved(&format!("sfen,solution\n{},{line}\n{},{line}\n", sfens[0], sfens[1]));
        run(&[&["same", file.path().to_str().unwrap()], flags].concat())
    };
    let silvers = [MATE_IN_3, "4k4/9/4P4/9/9/9/9/9/9 b SG 1"];
    // Only a block answers the check, and taking it does not mate.
    let rooks = ["7lk/7p1/9/9/9/9/9/9/9 b R 1", "7lk/7p1/9/9/9/9/9/9/9 b RP 1"];
    for (sfens, line, cause) in [
        (silvers, "52銀打 59玉", "ply 2 of the solution: illegal move"),
        (silvers, "52銀打 ぎょく", "cannot read"),
        (silvers, "55銀打", "ply 1 of the solution gives no check"),
        (silvers, "52銀打", "ends at ply 1, which is not mate"),
        (silvers, "52銀打 42玉", "ply 2"),
        (rooks, "14飛", "ends at ply 1, which is not mate"),
    ] {
        let refused = pair(sfens, line, &[]);
        assert_eq!((refused.code, refused.err.matches(cause).count()), (2, 2), "{line}: {}", refused.err);
        assert!(refused.out.starts_with("0 works, 0 groups"), "{}", refused.out);
    }
    // A line that leaves only futile blocks is whole, but only a search shows that.
    let futile = ["8k/6G2/9/7N1/9/9/9/9/9 b R 1", "8k/6+P2/9/7N1/9/9/9/9/9 b R 1"];
    let whole = pair(futile, "14飛", &[]);
    assert!(whole.code == 0 && whole.out.contains("The same solution"), "{}{}", whole.out, whole.err);
    let open = pair(futile, "14飛", &["--time", "1e-9"]);
    assert!(open.code == 1 && open.out.starts_with("2 works, 0 groups"), "{}", open.out);
}

#[test]
fn a_length_at_the_end_of_a_solution_is_stated_unless_a_column_states_one() {
    let folder = Folder::new();
    let rows =
        ["52角成 同銀右 62銀 まで5手詰,", "52角成 同銀右 62銀 迄3手詰,", "52角成 同銀右 62銀 まで5手詰,3"];
    let table = rows.map(|row| format!("{MATE_IN_3},{row}\n")).concat();
    let (checked, _) = objects(&["check", &folder.file("works.csv", format!("sfen,作意,手数\n{table}"))]);
    assert_eq!(column(&checked, "stated"), serde_json::json!([5, 3, 3]));
    assert_eq!(column(&checked, "status"), serde_json::json!(["unsound", "sound", "sound"]));
}

#[test]
fn a_capture_that_no_piece_can_make_is_not_called_a_drop_or_a_short_record() {
    let folder = Folder::new();
    for solution in ["52角成 同金 62銀", "52角成 52金 62銀"] {
        let file = folder.file("work.csv", format!("sfen,作意\n{MATE_IN_3},{solution}\n"));
        let solved = objects(&["solve", &file]).0.remove(0);
        assert_eq!(solved["departure"], serde_json::json!({ "ply": 2, "reason": "no-check" }));
        let message = objects(&["grade", MATE_IN_3, solution]).0[0]["message"].to_string();
        assert!(message.contains("no gold"), "{message}");
    }
}
