//! The command line, run as a user would.

mod common;

use std::fs;

use common::*;
use serde_json::json;

#[test]
fn a_problem_is_shown_for_people() {
    let shown = run(&["solve", MATE_IN_3]);
    assert!(
        shown.out.contains("| .  .  .  s  k  s  .  .  . |a")
            && shown.out.contains("Mate in 3 (length proved; nothing left over)")
    );
    assert_eq!((shown.code, shown.err.as_str()), (0, ""));
    for (notation, first) in
        [("japanese", "▲５二角成"), ("western", "▲B-5b+"), ("numeric", " B-52+"), ("usi", " 1f5b+")]
    {
        assert!(run(&["solve", MATE_IN_3, "--notation", notation]).out.contains(first), "{notation}");
    }
    if cfg!(target_os = "linux") {
        let japanese = kanju().args(["solve", MATE_IN_3]).env("LANG", "ja_JP.UTF-8").output().unwrap();
        assert!(String::from_utf8_lossy(&japanese.stdout).contains("▲５二角成"));
    }
}

#[test]
fn json_has_the_promised_fields() {
    let (mut objects, code) = objects(&["solve", "4k4/9/4P4/9/9/9/9/9/9 b GP 1", "--verify"]);
    let object = objects[0].as_object_mut().unwrap();
    assert!(object.remove("nodes").unwrap().is_u64() && object.remove("seconds").unwrap().is_f64());
    assert!(object.remove("notes").unwrap()[0].as_str().unwrap().contains("remaining pieces"));
    let expected = json!({
        "source": "argument 1", "sfen": "4k4/9/4P4/9/9/9/9/9/9 b GP2r2b3g4s4n4l16p 1", "verdict": "mate", "length": 1,
        "line": ["G*5b"], "proved": true, "leftover": "P", "error": null, "verified": true,
        "title": null, "composer": null, "stated": null, "recorded": [],
        "extent": "best", "at_least": 1, "at_most": 1, "shorter": [], "departure": null, "limit": null,
    });
    assert_eq!((&objects[0], code), (&expected, 0));
}

#[test]
fn a_batch_keeps_its_order_and_goes_on_after_bad_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    fs::write(folder.path().join("p10"), format!("{ENDLESS}\nnonsense\n{NO_MATE}\n")).unwrap();
    fs::write(folder.path().join("p2"), MATE_IN_1).unwrap();
    fs::write(folder.path().join("sub/p1"), MATE_IN_3).unwrap();
    let (objects, code) =
        objects(&["solve", folder.path().to_str().unwrap(), "no-such-file", "--nodes", "20000"]);
    assert_eq!(
        column(&objects, "verdict"),
        json!(["mate", "unknown", "invalid", "nomate", "mate", "invalid"])
    );
    assert!(objects[2]["source"].as_str().unwrap().ends_with("p10:2") && objects[2]["error"].is_string());
    assert_eq!(code, 2);
    let undecided = run(&["solve", MATE_IN_1, ENDLESS, "--time", "0.05"]);
    assert!(undecided.code == 1 && undecided.out.contains("2 problems"));
}

#[test]
fn standard_input_is_answered_line_by_line() {
    let mut process = Process::start(&["solve", "-", "--json"]);
    for (sfen, verdict) in [(MATE_IN_1, "\"mate\""), (NO_MATE, "\"nomate\"")] {
        process.send(sfen);
        assert!(process.until("{")[0].contains(verdict));
    }
    assert_eq!(process.finish(), (vec![], Some(0)));
}

#[test]
fn the_ply_and_the_defenders_hand_can_be_chosen() {
    let file = data("files/plain-sjis.kif");
    assert_eq!(
        column(&objects(&["solve", &file, "--ply", "18"]).0, "line"),
        json!([["9d7d", "7c7d", "G*8d"]])
    );
    assert!(run(&["solve", &file, "--ply", "22"]).err.contains("no ply 22"));
    let lance = "7lk/7p1/9/9/9/9/9/9/9 b L 1";
    for (hand, verdict) in [("auto", "nomate"), ("given", "mate"), ("rest", "nomate")] {
        assert_eq!(objects(&["solve", lance, "--defender-hand", hand]).0[0]["verdict"], verdict);
    }
}

#[test]
fn kif_is_written_with_variations_and_never_overwritten_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let [kif, kifu, batch] =
        ["out.kif", "out.kifu", "batch"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let source = data("files/utf8-named-kif.kif");
    assert_eq!(
        (run(&["solve", &source, "--kif", &kif]).code, run(&["solve", &source, "--kif", &kifu]).code),
        (0, 0)
    );
    let (bytes, text) = (fs::read(&kif).unwrap(), fs::read_to_string(&kifu).unwrap());
    assert!(
        encoding_rs::SHIFT_JIS.decode(&bytes).0.contains("作者：伊藤看寿")
            && text.contains("変化：")
            && text.contains("*Ply 2, variation: mate in ")
    );
    assert_eq!(objects(&["solve", &kif]).0[0]["recorded"].as_array().unwrap().len(), 21);

    let refused = run(&["solve", MATE_IN_1, "--kif", &kif]);
    assert!(refused.code == 5 && refused.err.contains("--force") && fs::read(&kif).unwrap() == bytes);
    assert_eq!(run(&["solve", MATE_IN_1, "--kif", &kif, "--force"]).code, 0);
    assert_ne!(fs::read(&kif).unwrap(), bytes);

    assert_eq!(run(&["solve", &source, &source, MATE_IN_1, "--kif", &batch]).code, 0);
    assert_eq!(fs::read_dir(&batch).unwrap().count(), 3);
}

#[test]
fn a_files_text_cannot_reach_the_terminal_as_control_codes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("evil.kif");
    fs::write(
        &path,
        format!("作品名：\u{1b}[2J\u{9b}x\n{}", fs::read_to_string(data("files/diagram-only.bod")).unwrap()),
    )
    .unwrap();
    for flag in ["--verify", "--json"] {
        let shown = run(&["solve", path.to_str().unwrap(), flag]).out;
        assert!(shown.contains("[2J") && !shown.contains(['\u{1b}', '\u{9b}']));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_what_was_finished() {
    let mut process = Process::start(&["solve", MATE_IN_1, ENDLESS, "--json", "--time", "0"]);
    assert!(process.until("{")[0].contains("G*5b"));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", process.child.id())])
        .status()
        .unwrap();
    assert_eq!(process.finish().1, Some(130));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = kanju().args(["solve", MATE_IN_1, ENDLESS, "--time", "0"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(141), vec![]));
}

#[test]
fn check_reports_its_status_in_json_text_and_exit_code() {
    let cooked = "8k/9/7G1/9/9/9/9/9/9 b G 1";
    let (reports, code) = objects(&["check", MATE_IN_1, cooked, ENDLESS, "--nodes", "20000"]);
    assert_eq!((column(&reports, "status"), code), (json!(["sound", "unsound", "undecided"]), 3));
    let finding = &reports[1]["findings"][0];
    assert_eq!(
        (&finding["kind"], &finding["ply"], &finding["move"]),
        (&json!("yozume"), &json!(1), &finding["line"][0])
    );
    assert_eq!((run(&["check", MATE_IN_1]).code, run(&["check", ENDLESS, "--nodes", "999"]).code), (0, 1));
    assert!(run(&["check", cooked]).out.contains("Ply 1, a cook (yozume): "));
    assert_eq!(objects(&["check", MATE_IN_1, "--stated", "3"]).0[0]["findings"][0]["kind"], "hayazume");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cook.kifu");
    run(&["check", cooked, "--kif", path.to_str().unwrap()]);
    assert!(fs::read_to_string(path).unwrap().split("変化：1手").nth(1).unwrap().contains("*Ply 1, a cook"));
}

#[test]
fn grade_takes_any_notation_and_names_the_first_mistake() {
    for (answer, result, reason, ply, code) in [
        ("▲５二角成 △同銀左 ▲４二銀打", "correct", json!(null), json!(null), 0),
        ("B-52+ Sx52(61) S*62", "correct", json!(null), json!(null), 0),
        ("1f5b+", "partial", json!(null), json!(null), 4),
        ("G*5b", "wrong", json!("illegal"), json!(1), 3),
        ("S*9i", "wrong", json!("no-check"), json!(1), 3),
        ("1f5b+ 4a5b S*6b", "wrong", json!("escapes"), json!(3), 3),
        ("1f5b+ what", "invalid", json!(null), json!(null), 2),
    ] {
        let (objects, exit) = objects(&["grade", MATE_IN_3, answer]);
        assert_eq!(
            (&objects[0]["result"], &objects[0]["reason"], &objects[0]["ply"], exit),
            (&json!(result), &reason, &ply, code),
            "{answer}"
        );
    }
    assert!(run(&["grade", MATE_IN_3, "1f5b+"]).out.contains("best reply is △S"));
    assert_eq!(objects(&["grade", MATE_IN_3, "1f5b+", "4a5b", "--whole"]).0[0]["reason"], "not-mate");
}

#[test]
fn help_and_completions_know_the_flags() {
    assert!(
        run(&["solve", "--help"]).out.contains("--defender-hand")
            && run(&["completions", "bash"]).out.contains("--cooks")
    );
    assert_eq!(run(&["solve", MATE_IN_1, "--time", "-1"]).code, 2);
}

#[test]
fn however_small_a_time_is_it_is_a_limit() {
    assert_eq!(objects(&["solve", ENDLESS, "--time", "1e-10", "--nodes", "9000000"]).0[0]["limit"], "time");
}

#[test]
fn no_two_results_share_a_file() {
    for names in [["a.sfen", "a#1.kifu"], ["a#1.kifu", "a.sfen"]] {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
        fs::write(path("a.sfen"), MATE_IN_1).unwrap();
        fs::copy(data("files/board-rotated.kifu"), path("a#1.kifu")).unwrap();
        assert_eq!(
            run(&["solve", &path(names[0]), &path(names[1]), "--kif", &path("out"), "--force"]).code,
            0
        );
        assert_eq!(fs::read_dir(path("out")).unwrap().count(), 2);
    }
}

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_mode_and_writes_through_links_and_pipes() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt};
    let folder = tempfile::tempdir().unwrap();
    let [file, link, pipe] = ["file.kifu", "link.kifu", "pipe.kifu"].map(|name| folder.path().join(name));
    let save =
        |path: &std::path::Path, sfen| run(&["solve", sfen, "--kif", path.to_str().unwrap(), "--force"]).code;
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    assert_eq!((save(&file, MATE_IN_1), save(&link, MATE_IN_3)), (0, 0));
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap().contains("５二角成"));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| fs::read_to_string(&pipe).unwrap());
        assert!(save(&pipe, MATE_IN_1) == 0 && reader.join().unwrap().contains("５二金打"));
    });
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
}

#[test]
fn a_page_holds_users_text_only_as_data_and_a_batch_gets_an_index() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let diagram = fs::read_to_string(data("files/board-rotated.kifu")).unwrap();
    fs::write(path("index.kifu"), format!("作品名：</script><img src=x>/*STYLE*/\n{diagram}")).unwrap();
    assert_eq!(run(&["check", &path("index.kifu"), MATE_IN_3, "--html", &path("out")]).code, 0);
    for name in ["out/index.html", "out/index#0.html"] {
        let page = fs::read_to_string(path(name)).unwrap();
        assert!(page.contains("img src=x>/*STYLE*/") && !page.contains("<img"), "{name}");
    }
    assert_eq!(run(&["check", MATE_IN_1, MATE_IN_3, "--html", &path("out")]).code, 5);
}
