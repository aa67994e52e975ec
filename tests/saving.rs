//! What is saved keeps all of its input, reads back as the same work, and harms no other file.

mod common;

use std::fs;
use std::process::Command;

use common::*;
use fastrand::Rng;
use kanju::format::{DefenderHand, Records, Step};
use kanju::shogi::{Color, Kind, Setup, Square};
use kanju::{Position, Problem};
use serde_json::json;

#[test]
fn an_input_is_never_written_over() {
    let folder = Folder::new();
    let text = diagram(MATE_IN_1);
    let [first, second] = ["a.kif", "b.kif"].map(|name| folder.file(name, &text));
    fs::hard_link(&first, folder.path(".link.kif")).unwrap();
    for (input, output) in
        [(&first, &first), (&first, &folder.path(".link.kif")), (&folder.path(""), &folder.path(""))]
    {
        let refused = run(&["solve", input, "--kif", output, "--force"]);
        assert!(refused.code == 5 && refused.err.contains("is an input"), "{}", refused.err);
    }
    for input in [&second, &folder.path("")] {
        let appended = fs::File::options().append(true).open(&second).unwrap();
        assert_eq!(kanju().args(["solve", input]).stdout(appended).output().unwrap().status.code(), Some(2));
    }
    assert_eq!([folder.read("a.kif"), folder.read("b.kif")], [text.clone(), text]);
    // A file that the shell has just made in the folder is no input.
    let log = fs::File::create(folder.path("log.txt")).unwrap();
    assert!(kanju().args(["solve", &folder.path("")]).stdout(log).status().unwrap().success());
}

#[test]
fn a_file_that_is_not_written_is_named_and_one_path_is_not_used_twice() {
    let folder = Folder::new();
    let path = folder.path("x");
    assert!(run(&["solve", ENDLESS, "--nodes", "9", "--kif", &path]).err.contains("nothing was written"));
    assert_eq!(run(&["solve", MATE_IN_1, "--kif", &path, "--html", &folder.path("./x"), "--force"]).code, 2);
    assert!(!fs::exists(path).unwrap());
}

#[cfg(unix)]
#[test]
fn a_failed_write_through_a_link_leaves_the_old_file_whole() {
    let folder = Folder::new();
    let [soft, hard] = ["soft", "hard"].map(|name| folder.file(name, "old"));
    std::os::unix::fs::symlink(soft, folder.path("soft.html")).unwrap();
    fs::hard_link(hard, folder.path("hard.html")).unwrap();
    for name in ["soft", "hard"] {
        let save = |limit: &str| {
            let script = format!("trap '' XFSZ; ulimit -f {limit}; exec \"$@\"");
            let link = folder.path(&format!("{name}.html"));
            let arguments = [
                "-c",
                &script,
                "sh",
                env!("CARGO_BIN_EXE_kanju"),
                "solve",
                MATE_IN_1,
                "--force",
                "--html",
                &link,
            ];
            Command::new("sh").args(arguments).output().unwrap().status.code()
        };
        assert_eq!((save("2"), folder.read(name)), (Some(5), "old".to_owned()));
        assert!(save("unlimited") == Some(0) && folder.read(name).contains("</html>"));
    }
}

/// A library for `LD_PRELOAD`, which stands in for another file system.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn compiled(folder: &Folder, source: &str) -> String {
    let [source, library] = [folder.file("mock.c", source), folder.path("mock.so")];
    assert!(
        Command::new("cc").args(["-shared", "-fPIC", "-o", &library, &source]).status().unwrap().success()
    );
    library
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn saving_works_where_an_exclusive_rename_is_not_supported() {
    // The rename does not go through the C library, so the process has the kernel refuse it.
    let source = r#"
        #include <errno.h>
        #include <stdlib.h>
        #include <linux/filter.h>
        #include <linux/seccomp.h>
        #include <sys/prctl.h>
        #include <sys/syscall.h>
        __attribute__((constructor)) static void refuse(void) {
            struct sock_filter rules[] = {
                BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
                BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_linkat, 1, 0),
                BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_renameat2, 0, 1),
                BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ERROR),
                BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
            };
            struct sock_fprog program = { 5, rules };
            if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program)) abort();
        }"#;
    for error in ["ENOTSUP", "EINVAL"] {
        let folder = Folder::new();
        let library = compiled(&folder, &source.replace("ERROR", error));
        let save = |second: &str| {
            let arguments = ["solve", MATE_IN_1, second, "--kif", &folder.path("out")];
            kanju().args(arguments).env("LD_PRELOAD", &library).output().unwrap().status.code()
        };
        assert_eq!(save(MATE_IN_3), Some(0), "{error}");
        assert_eq!(save(NO_MATE), Some(5), "{error}");
        assert_eq!(
            column(&objects(&["solve", &folder.path("out")]).0, "sfen"),
            json!([MATE_IN_1, MATE_IN_3])
        );
        assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 2);
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn saving_works_where_a_full_sync_is_not_supported() {
    let folder = Folder::new();
    for (error, code) in [("ENOTSUP", 0), ("EIO", 5)] {
        let library = compiled(
            &folder,
            &format!("#include <errno.h>\nint fsync(int file) {{ errno = {error}; return -1; }}\n"),
        );
        let output = kanju()
            .args(["solve", MATE_IN_1, "--kif", &folder.path(error)])
            .env("LD_PRELOAD", library)
            .output();
        assert_eq!(
            (output.unwrap().status.code(), fs::exists(folder.path(error)).unwrap()),
            (Some(code), code == 0)
        );
    }
}

/// A few pieces round a king, for either side, perhaps with a second king.
fn random_position(rng: &mut Rng) -> Position {
    let kinds = [Kind::Pawn, Kind::Lance, Kind::Silver, Kind::Gold, Kind::Rook, Kind::Horse];
    loop {
        let mut setup = Setup::EMPTY;
        let attacker = if rng.bool() { Color::Black } else { Color::White };
        let square =
            |file, rank| Square::new(file, if attacker == Color::Black { rank } else { 10 - rank }).unwrap();
        for _ in 0..4 {
            let color = if rng.u8(..3) == 0 { !attacker } else { attacker };
            setup.put(square(rng.u8(1..5), rng.u8(1..5)), Some((color, kinds[rng.usize(..6)])));
        }
        setup.put(square(1, 1), Some((!attacker, Kind::King)));
        setup.put(square(9, 9), rng.bool().then_some((attacker, Kind::King)));
        setup.give(attacker, kinds[rng.usize(..5)], 1);
        setup.turn = if rng.u8(..4) == 0 { !attacker } else { attacker };
        if let Some(position) = setup.validate().ok().filter(|it| Problem::new(it.clone()).is_ok()) {
            return position;
        }
    }
}

#[test]
fn what_is_saved_reads_back_as_the_same_work() {
    let mut rng = Rng::with_seed(22);
    let titles = ["驟雨", "Itō", "a,sfen", "手合割：平手", "*#&|", "１一銀", "4k4/9/9/9/9/9/9/9/9 b G 1"];
    let flags: [&[&str]; 4] =
        [&["--defender-hand", "given"], &["--defender-hand", "rest"], &["--checked-side-defends"], &[]];
    let mut counts = [0; 2];
    for (command, flags) in
        ["solve", "check"].into_iter().flat_map(|command| flags.map(|flags| (command, flags)))
    {
        let folder = Folder::new();
        let row = |_| {
            let mut position = random_position(&mut rng);
            let sfen = position.to_string();
            let play = |_| rng.choice(position.legal_moves()).inspect(|&mv| position.play(mv).unwrap());
            let mut solution: Vec<_> = (0..3).map_while(play).map(|mv| mv.to_string()).collect();
            solution.truncate(rng.usize(..4));
            solution.extend((rng.u8(..6) == 0).then(|| "B*5e B*5e".to_owned()));
            let stated = rng.bool().then(|| rng.u8(1..9));
            format!(
                "{}\n",
                json!({ "sfen": sfen, "solution": solution, "stated": stated, "title": rng.choice(titles) })
            )
        };
        let table = folder.file("a.jsonl", (0..40).map(row).collect::<String>());
        let limits = ["--nodes", "3000", "--threads", "1", "--hash", "4"];
        let saved = objects(&[&[command, &table, "--kif", &folder.path("out")], flags, &limits].concat()).0;
        let read = objects(&[&[command, &folder.path("out")][..], &limits].concat()).0;
        let saved: Vec<_> =
            saved.iter().filter(|it| it["verdict"] == "mate" || it["verdict"] == "nomate").collect();
        assert_eq!(saved.len(), read.len());
        for (before, after) in saved.into_iter().zip(&read) {
            let context = format!("{flags:?}\n{before}\n{after}");
            for field in ["sfen", "title", "stated"] {
                assert_eq!(before[field], after[field], "{context}");
            }
            assert!([&before["verdict"], &json!("unknown")].contains(&&after["verdict"]), "{context}");
            let breaks_off = |object: &serde_json::Value| object["notes"].to_string().contains("breaks off");
            let has_own = before["recorded"] != json!([]) || breaks_off(before);
            assert_eq!(after["recorded"], before[if has_own { "recorded" } else { "line" }], "{context}");
            assert_eq!(breaks_off(before), breaks_off(after), "{context}");
            counts[usize::from(before["verdict"] == "mate")] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 40), "{counts:?}");
}

/// Every comment, bookmark, clock and ending of a file, each with the moves that lead to it.
fn remarks(path: &str) -> Vec<String> {
    let record = Records::new(fs::File::open(path).unwrap(), DefenderHand::Auto).next().unwrap().unwrap();
    let mut found = Vec::from_iter(record.tree.summary.clone());
    let mut waiting = vec![(0, String::new())];
    while let Some((node, path)) = waiting.pop() {
        let node = &record.tree[node];
        let path = match &node.step {
            Step::Start => path,
            Step::Move(mv) => format!("{path} {mv}"),
            Step::Text(text) => format!("{path} {text}"),
        };
        found.extend(
            node.comments
                .iter()
                .chain(&node.remarks)
                .chain(&node.bookmarks)
                .chain(&node.clock)
                .map(|text| format!("{path}: {text}")),
        );
        waiting.extend(node.children.iter().map(|&child| (child, path.clone())));
        found.push(path);
    }
    found
}

#[test]
fn a_scan_keeps_the_players_notes_and_adds_to_them() {
    let folder = Folder::new();
    let moves = "*序\n1 ４一金打 ( 0:07/00:00:07)+\n*迷った\n&急所\n2 同　玉(51) ( 0:09/00:00:09)\n3 投了 ( 0:01/00:00:08)\n\
                 まで2手で後手の勝ち\n変化：1手\n1 ６一金打\n*これも\n2 同　玉(51)\n3 ９九飛打\n";
    let csa = "P-51OU00KI\nP+53FU59OU00KI\n+\n'*序\n+0041KI,T7\n'*迷った\n-5141OU,T9\n%TORYO\n";
    let gold = |x| json!({ "move": { "to": { "x": x, "y": 1 }, "piece": "KI" } });
    let mut board = vec![vec![json!({}); 9]; 9];
    for (rank, color, kind) in [(0, 1, "OU"), (2, 0, "FU"), (8, 0, "OU")] {
        board[4][rank] = json!({ "color": color, "kind": kind });
    }
    let jkf = json!({ "header": { "先手": null }, "initial": { "data": { "color": 0, "board": board, "hands": [{ "KI": 1, "FU": null }, null] } },
        "moves": [{ "comments": ["序"] }, { "move": gold(4)["move"], "comments": ["迷った", null], "time": { "now": { "m": 0, "s": 7 } }, "forks": [[gold(6)]] },
        { "move": { "from": { "x": 5, "y": 1 }, "to": { "x": 4, "y": 1 }, "piece": "OU" }, "forks": null }, { "special": "TORYO" }] });
    let kif = diagram("4k4/9/4P4/9/9/9/9/9/4K4 b Gg 1") + moves;
    for (name, text) in [("a.kifu", kif), ("a.csa", csa.to_owned()), ("a.jkf", jkf.to_string())] {
        let [input, output] = [folder.file(name, text), folder.path("out.kifu")];
        assert_eq!(run(&["scan", &input, "--kif", &output, "--force"]).code, 0);
        let [old, new] = [remarks(&input), remarks(&output)];
        for wanted in [": 序", " G*4a: 迷った", " G*4a: ( 0:07/00:00:07)", " G*4a 5a4a 投了"] {
            assert!(old.contains(&wanted.to_owned()), "{wanted} in {old:?}");
        }
        assert!(old.iter().all(|it| new.contains(it)), "{old:?}\n{new:?}");
        assert!(name == "a.csa" || old.contains(&" G*6a".to_owned()));
        assert!(
            new.iter().any(|it| it.starts_with(" G*5b: ") && it.contains("missed"))
                && !folder.read("out.kifu").contains("null")
        );
    }
}

#[test]
fn the_authors_line_comments_and_length_stay_where_kanju_differs() {
    let folder = Folder::new();
    let moves = "手数：3\n1 ２六金打\n*好手\n2 １七玉(16)\n3 ２七金(26)\n";
    let longer = "9/9/9/6n2/9/8k/6G2/7R1/9 b G";
    for (command, sfen) in [("solve", longer), ("check", longer), ("solve", "9/9/9/9/9/8k/9/9/9 b G")] {
        let output = folder.path("out.kifu");
        run(&[command, &folder.file("a.kifu", diagram(sfen) + moves), "--kif", &output, "--force"]);
        let read = &objects(&["solve", &output]).0[0];
        assert_eq!((&read["recorded"], &read["stated"]), (&json!(["G*2f", "1f1g", "2f2g"]), &json!(3)));
        let remarks = remarks(&output);
        assert!(remarks.contains(&" G*2f: 好手".to_owned()));
        assert_eq!(remarks.contains(&" G*2f 3d2f 3g2f 1f1g 2f2g".to_owned()), sfen == longer);
    }
}

#[test]
fn text_that_shift_jis_lacks_is_never_spoilt() {
    let folder = Folder::new();
    let table = |title| folder.file("a.csv", format!("sfen,title\n{MATE_IN_1},{title}\n"));
    assert_eq!(run(&["solve", &table("序\u{301c}破"), "--kif", &folder.path("wave.kif")]).code, 0);
    assert_eq!(objects(&["solve", &folder.path("wave.kif")]).0[0]["title"], "序\u{ff5e}破");
    // A Mac gives these other code points than Windows does.
    assert_eq!(run(&["solve", &table("−—‖¢£¬¥‾¦"), "--kif", &folder.path("mac.kif")]).code, 0);
    assert_eq!(
        objects(&["solve", &folder.path("mac.kif")]).0[0]["title"],
        "\u{ff0d}\u{2015}\u{2225}￠￡￢￥￣￤"
    );
    let refused = run(&["solve", &table("Itō"), "--kif", &folder.path("a.kif")]);
    assert!(refused.code == 5 && refused.err.contains(".kifu") && !fs::exists(folder.path("a.kif")).unwrap());
    assert_eq!(run(&["solve", &table("Itō"), MATE_IN_3, "--kif", &folder.path("out")]).code, 0);
    assert!(
        folder.read("out/a#2.kifu").contains("作品名：Itō")
            && fs::exists(folder.path("out/argument-2.kif")).unwrap()
    );
}

#[test]
fn comments_are_whole_sentences_and_every_branch_has_its_mark() {
    let folder = Folder::new();
    run(&["check", MATE_IN_3, "--full", "--lang", "ja", "--kif", &folder.path("a.kifu")]);
    let text = folder.read("a.kifu");
    assert!(
        text.contains("*飾り駒：なし")
            && !text.contains("*なし")
            && !text.contains("：で逃れ")
            && !text.contains(" で逃れ"),
        "{text}"
    );
    let branches = text.matches("変化：").count()
        - text.lines().filter(|it| it.starts_with('*')).map(|it| it.matches("変化：").count()).sum::<usize>();
    assert!(branches > 8 && text.matches(")+\r\n").count() == branches, "{text}");
}

#[test]
fn the_page_of_a_game_grows_no_faster_than_the_game() {
    let folder = Folder::new();
    // Both sides pass over a mate at every move.
    let size = |cycles: usize| {
        let moves = "9i9h 1a1b 9h9i 1b1a ".repeat(cycles);
        let game = folder.file("a.sfen", format!("4k3r/9/4P4/9/9/9/4p4/9/R3K4 b Gg 1 moves {moves}"));
        let scanned = run(&["scan", &game, "--html", &folder.path("a.html"), "--force", "--nodes", "50"]);
        assert!(scanned.out.matches("and missed").count() >= cycles);
        fs::metadata(folder.path("a.html")).unwrap().len()
    };
    let [small, large] = [300, 3000].map(size);
    assert!(large < small * 11, "{small} and {large}");
}

/// The last word of the main line of a game as it is saved.
fn saved_ending(text: &str) -> String {
    let record = Records::new(text.as_bytes(), DefenderHand::Auto).next().unwrap().unwrap();
    let kif = kanju::format::Kif::from(&record).to_string();
    kif.lines().last().unwrap().split_whitespace().nth(1).unwrap().to_owned()
}

#[test]
fn a_saved_game_has_the_winner_that_its_record_names() {
    let step = |from: [u8; 2], to: [u8; 2]| json!({ "move": { "from": { "x": from[0], "y": from[1] }, "to": { "x": to[0], "y": to[1] }, "piece": "FU" } });
    let black = ("+7776FU", step([7, 7], [7, 6]));
    let white = ("-3334FU", step([3, 3], [3, 4]));
    for (start, preset, moves, to_move) in [
        ("PI\n+", "HIRATE", vec![&black], "-"),
        ("PI\n+", "HIRATE", vec![&black, &white], "+"),
        ("PI22KA\n-", "KA", vec![&white], "+"),
        ("PI22KA\n-", "KA", vec![&white, &black], "-"),
    ] {
        let foul_by = |side| if side == to_move { "反則負け" } else { "反則勝ち" };
        for (word, in_kif) in [
            ("+ILLEGAL_ACTION", foul_by("+")),
            ("-ILLEGAL_ACTION", foul_by("-")),
            ("ILLEGAL_MOVE", "反則負け"),
            ("TORYO", "投了"),
            ("TIME_UP", "切れ負け"),
            ("KACHI", "入玉勝ち"),
            ("TSUMI", "詰み"),
            ("FUZUMI", "不詰"),
            ("SENNICHITE", "千日手"),
            ("JISHOGI", "持将棋"),
            ("HIKIWAKE", "持将棋"),
            ("MAX_MOVES", "最大手数"),
            ("CHUDAN", "中断"),
            ("MATTA", "中断"),
            ("ERROR", "中断"),
        ] {
            let csa = format!(
                "{start}\n{}%{word}\n",
                moves.iter().map(|it| format!("{}\n", it.0)).collect::<String>()
            );
            let steps: Vec<_> =
                moves.iter().map(|it| it.1.clone()).chain([json!({ "special": word })]).collect();
            let jkf = json!({ "initial": { "preset": preset }, "moves": steps }).to_string();
            assert_eq!([saved_ending(&csa), saved_ending(&jkf)], [in_kif; 2], "{csa}");
        }
    }
    for (moves, in_kif) in [
        // Black's illegal move is recorded, so White is to move and has won.
        ("+7775FU\n%ILLEGAL_MOVE", "反則勝ち"),
        ("+7775FU\n%+ILLEGAL_ACTION", "反則勝ち"),
        // Black moves twice, and it is Black's turn again.
        ("+7776FU\n+2726FU\n%ILLEGAL_MOVE", "反則負け"),
        ("+7776FU\n-3334FU\n+8833UM\n%OUTE_SENNICHITE", "反則勝ち"),
        ("+7776FU\n-3334FU\n+8833UM\n-5152OU\n%OUTE_SENNICHITE", "反則負け"),
    ] {
        assert_eq!(saved_ending(&format!("PI\n+\n{moves}\n")), in_kif, "{moves}");
    }
    let folder = Folder::new();
    run(&["scan", &data("files/illegal-action.csa"), "--kif", &folder.path("a.kifu")]);
    assert!(folder.read("a.kifu").contains("   3 反則勝ち"));
}

#[test]
fn the_ending_of_a_game_does_not_move_behind_the_mate_that_was_found() {
    let folder = Folder::new();
    for (ending, kept) in [("%TIME_UP", " 切れ負け"), ("+5957OU\n%ILLEGAL_MOVE", " ５七玉(59) 反則勝ち")]
    {
        let game = folder.file(
            "a.csa",
            format!("P-51OU\nP+53FU69OU00KI\n+\n+6958OU\n-5141OU\n+5859OU\n-4151OU\n{ending}\n"),
        );
        run(&["solve", &game, "--kif", &folder.path("a.kifu"), "--force"]);
        let paths = remarks(&folder.path("a.kifu"));
        assert!(paths.contains(&kept.to_owned()) && paths.contains(&" G*5b".to_owned()), "{paths:?}");
        assert!(!paths.iter().any(|path| path.starts_with(" G*5b ") && !path.contains("中断")), "{paths:?}");
    }
}
