//! USI conversations with the real program.

mod common;

use common::*;

const COOKED: &str = "8k/9/7G1/9/9/9/9/9/9 b G2r2b2g4s4n4l18p 1";

/// The output for a script that is piped in whole.
fn script(text: impl AsRef<[u8]>) -> Vec<String> {
    let mut engine = Process::start(&[]);
    engine.send(text);
    let (lines, code) = engine.finish();
    assert_eq!(code, Some(0));
    assert!(
        lines.iter().all(|line| line.is_ascii() && !line.is_empty() && !line.contains("  ")),
        "{lines:?}"
    );
    lines
}

fn answers(lines: &[String]) -> Vec<&str> {
    lines
        .iter()
        .filter_map(|line| line.strip_prefix("checkmate ").or(line.strip_prefix("bestmove ")))
        .collect()
}

fn mentions(lines: &[String], text: &str) -> bool {
    lines.iter().any(|line| line.starts_with("info ") && line.contains(text))
}

fn set(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}\n")
}

fn go_mate(sfen: &str) -> String {
    format!("position sfen {sfen}\ngo mate infinite\n")
}

#[test]
fn the_handshake_declares_every_option() {
    let lines = script("usi\nisready");
    assert!(lines[0].starts_with("id name Kanju"));
    assert_eq!(lines[lines.len() - 2..], ["usiok", "readyok"]);
    for option in [
        "USI_Hash type spin default 1024 min 1",
        "Threads type spin",
        "NodesLimit type spin default 0",
        "PvInterval type spin default 1000",
        "MultiPV type spin default 1",
        "Convention type combo default modern var modern var classical var game",
        "Length type combo default auto var auto var exact var any",
        "MaxLength type spin default 0",
        "DefenderHand type combo default given var given var rest",
        "CheckedSideDefends type check default false",
        "CheckSoundness type check default false",
        "FirstCook type check default false",
    ] {
        assert!(lines.iter().any(|line| line.starts_with(&format!("option name {option}"))), "{option}");
    }
}

#[test]
fn a_piped_script_is_answered_in_order() {
    let lines = script([MATE_IN_1, NO_MATE, ZUKOU_5, MATE_IN_1].map(go_mate).concat());
    let answers = answers(&lines);
    assert_eq!((answers.len(), answers[0], answers[1], answers[3]), (4, "G*5b", "nomate", "G*5b"));
    assert_eq!(answers[2].split(' ').count(), 21);
    assert!(
        mentions(&lines, "score mate 21 pv B*6c") && mentions(&lines, "length proved, left in hand: nothing")
    );
}

#[test]
fn readyok_never_overtakes_the_handshake() {
    let lines = script(format!("usi\n{}isready\nstop", go_mate(ENDLESS)));
    let place = |word: &str| lines.iter().position(|line| line.starts_with(word)).unwrap();
    assert!(place("usiok") < place("readyok") && place("readyok") < place("checkmate timeout"));
}

#[test]
fn bad_positions_get_a_cause_and_never_the_previous_answer() {
    for (position, cause) in [
        ("sfen 4k4/9/9/P8/P8/9/9/9/9 b G 1", "two unpromoted pawns"),
        ("sfen 4k4/9/4P4 b G 1", "9 ranks"),
        ("sfen 4k4/9/4P4/9/9/9/9/9/9 x G 1", "b or w"),
        ("sfen 4K4/9/4p4/9/9/9/9/9/9 b G 1", "not in check"),
        ("startpos moves 7g7e", "illegal move 7g7e"),
        ("startpos moves 7g7", "not a USI move"),
        ("", "no board"),
    ] {
        let lines = script(format!("{}position {position}\ngo mate 1000", go_mate(MATE_IN_1)));
        assert_eq!(answers(&lines), ["G*5b", "timeout"]);
        assert!(mentions(&lines, cause), "{position}: {lines:?}");
    }
    assert_eq!(answers(&script("go mate 10")), ["timeout"]);
}

#[test]
fn untidy_input_is_harmless() {
    let noise = b"\xff\xfe\x00 junk\r\nfrobnicate\nsetoption name Nonsense value 3\nsetoption\nsetoption name Threads value x\nstop\n";
    let position = b"  position   sfen 4k4/9/4P4/9/9/9/9/9/9  b 17p4l4n4s3gG2b2r moves \r\n\tgo  mate  9999999999999999999999\r";
    assert_eq!(answers(&script([&noise[..], position].concat())), ["G*5b"]);
}

#[test]
fn an_overlong_position_is_refused() {
    let lines =
        script(format!("{}position startpos moves {}\ngo mate 10", go_mate(MATE_IN_1), "x".repeat(3 << 20)));
    assert_eq!(answers(&lines), ["G*5b", "timeout"]);
    assert!(mentions(&lines, "longer than"));
}

#[test]
fn isready_and_stop_work_during_a_search() {
    let mut engine = Process::start(&[]);
    engine.send(set("PvInterval", "20") + &go_mate(ENDLESS));
    let info = engine.until("info depth").pop().unwrap();
    assert!(["time", "nodes", "nps", "hashfull"].iter().all(|word| info.contains(word)), "{info}");
    engine.send("isready");
    assert!(answers(&engine.until("readyok")).is_empty());
    engine.send("stop");
    assert_eq!(answers(&engine.until("checkmate")), ["timeout"]);
    engine.send(go_mate(ENDLESS) + "gameover lose");
    assert_eq!(answers(&engine.finish().0), ["timeout"]);
}

#[test]
fn limits_end_a_search_undecided() {
    let lines = script(format!(
        "position sfen {ENDLESS}\ngo mate 30\ngo mate 0\n{}go mate infinite",
        set("NodesLimit", "5000")
    ));
    assert_eq!(answers(&lines), ["timeout"; 3]);
}

#[test]
fn a_mate_proved_before_stop_is_the_answer() {
    let mut engine = Process::start(&[]);
    engine.send([set("Length", "exact"), set("PvInterval", "1"), go_mate(&work("zukou-100"))].concat());
    while !engine.until("info").pop().unwrap().contains("score mate") {}
    engine.send("stop");
    assert!(answers(&engine.until("checkmate"))[0].split(' ').count() > 600);
}

#[test]
fn a_table_that_cannot_be_had_is_made_smaller() {
    let lines = script(set("USI_Hash", "1048576") + &go_mate(MATE_IN_1));
    assert_eq!(answers(&lines), ["G*5b"]);
    assert!(mentions(&lines, "cannot allocate") || !cfg!(target_os = "linux"));
}

#[test]
fn the_defender_holds_what_the_option_says() {
    // The lance mates only if there is nothing to block with.
    let position = go_mate("7lk/7p1/9/9/9/9/9/9/9 b L 1");
    let lines = script(&position);
    assert!(answers(&lines)[0].starts_with("L*1") && mentions(&lines, "DefenderHand"));
    let lines = script(set("DefenderHand", "rest") + &position);
    assert!(answers(&lines) == ["nomate"] && !mentions(&lines, "DefenderHand"));
}

#[test]
fn the_defender_may_be_to_move() {
    let lines =
        script(go_mate(&format!("{MATE_IN_3} moves 1f5b+")) + &go_mate(&format!("{MATE_IN_1} moves G*5b")));
    assert_eq!((answers(&lines)[0].split(' ').count(), answers(&lines)[1]), (2, "timeout"));
    assert!(mentions(&lines, "score mate -2") && mentions(&lines, "already mate"));

    let two_kings = go_mate("3sks3/4+B4/4S4/9/9/9/9/9/K8 w S 1");
    assert_eq!(answers(&script(&two_kings)), ["nomate"]);
    assert_eq!(answers(&script(set("CheckedSideDefends", "true") + &two_kings))[0].split(' ').count(), 2);
}

#[test]
fn analysis_holds_its_move_until_stop() {
    let mut engine = Process::start(&[]);
    engine.send(format!("position sfen {MATE_IN_3}\ngo infinite "));
    assert!(mentions(&engine.until("info string mate in 3"), "score mate 3"));
    engine.send("isready");
    assert!(answers(&engine.until("readyok")).is_empty());
    engine.send("stop");
    assert_eq!(answers(&engine.until("bestmove")), ["1f5b+"]);
}

#[test]
fn a_go_with_clocks_plays_the_mate_or_resigns() {
    let limits = ["btime 600000 wtime 600000 byoyomi 10000", "nodes 100000"];
    let lines = script(format!(
        "position sfen {MATE_IN_1}\ngo {}\ngo {}\nposition sfen {ENDLESS}\ngo byoyomi 50",
        limits[0], limits[1]
    ));
    assert_eq!(answers(&lines), ["G*5b", "G*5b", "resign"]);
}

#[test]
fn multipv_ranks_the_first_moves() {
    let lines = script(set("MultiPV", "3") + &go_mate(MATE_IN_1));
    assert!(mentions(&lines, "multipv 1 score mate 1 pv G*5b") && !mentions(&lines, "multipv 2"));
    assert_eq!(lines.iter().filter(|line| line.contains("is refuted by")).count(), 2);
    assert!(mentions(&script(set("MultiPV", "2") + &go_mate(COOKED)), "multipv 2 score mate 1 pv G*"));
}

#[test]
fn soundness_findings_come_before_the_answer() {
    let lines = script(set("CheckSoundness", "true") + &go_mate(COOKED));
    assert!(mentions(&lines, "yozume (a cook) at ply 1") && mentions(&lines, "soundness: unsound"));
    assert!(lines.last().unwrap().starts_with("checkmate G*"));
}

#[test]
fn a_cook_is_sent_with_a_pv_while_the_search_goes_on() {
    // Some checks on this open board take millions of nodes to settle.
    let position = go_mate("4k4/9/4P4/9/9/9/9/9/9 b RB4G2S5Prb2s4n4l12p 1");
    let mut engine = Process::start(&[]);
    engine.send([set("CheckSoundness", "true"), set("PvInterval", "0"), position.clone()].concat());
    assert!(answers(&engine.until("info string yozume")).is_empty());
    assert!(engine.until("info")[0].contains(" pv "));
    engine.send("stop");
    assert!(mentions(&engine.until("checkmate"), "soundness: unsound"));

    let lines = script([set("CheckSoundness", "true"), set("FirstCook", "true"), position].concat());
    assert!(mentions(&lines, "soundness: unsound") && answers(&lines) == ["G*5b"]);
}

#[test]
fn the_increment_is_there_for_the_move_and_unknown_words_are_skipped() {
    let lines = script(format!("joho position sfen {ZUKOU_5}\nx y go btime 0 wtime 0 binc 50000 winc 50000"));
    assert_eq!(answers(&lines), ["B*6c"]);
}

#[test]
fn ponderhit_goes_on_searching_on_the_clock() {
    let lines = script(format!("position sfen {ZUKOU_5}\ngo ponder byoyomi 100000\nponderhit"));
    assert!(answers(&lines) == ["B*6c"] && mentions(&lines, "length proved"));
    assert_eq!(
        answers(&script(format!("position sfen {ENDLESS}\ngo ponder byoyomi 50\nponderhit"))),
        ["resign"]
    );
}

#[test]
fn searchmoves_is_obeyed() {
    let ask = |moves| {
        answers(&script(format!("position sfen {COOKED}\ngo searchmoves {moves} byoyomi 60000"))).concat()
    };
    assert_eq!(["G*1b", "G*2b G*2a", "G*2a", "9a9b"].map(ask), ["G*1b", "G*2b", "resign", "resign"]);
}

#[test]
fn analysis_shows_the_longest_defence_of_a_side_that_is_being_mated() {
    let mut engine = Process::start(&[]);
    engine.send("position sfen 3sks3/4+B4/4S4/9/9/9/9/9/K8 w S 1\ngo infinite");
    assert!(mentions(&engine.until("info string mate in 2"), "score mate -2 pv "));
    engine.send("stop");
    assert!(answers(&engine.until("bestmove"))[0].ends_with("5b"));
}

/// What each client is known to send.
mod clients {
    use super::*;

    fn greeted(options: &str) -> Process {
        let mut engine = Process::start(&[]);
        engine.send("usi");
        engine.until("usiok");
        engine.send(format!("{options}isready"));
        engine.until("readyok");
        engine
    }

    fn ask(engine: &mut Process, commands: &str) -> String {
        engine.send(commands);
        answers(&engine.until("checkmate")).concat()
    }

    #[test]
    fn shogidokoro() {
        let mut engine =
            greeted("setoption name USI_Ponder value true\r\nsetoption name USI_Hash value 256\r\n");
        assert_eq!(
            ask(&mut engine, &format!("usinewgame\r\nposition sfen {MATE_IN_1}\r\ngo mate 60000\r")),
            "G*5b"
        );
        engine.send("gameover win\r\nquit\r");
        assert_eq!(engine.finish(), (vec![], Some(0)));
    }

    #[test]
    fn shogihome_cancels_by_quitting() {
        let mut engine =
            greeted(&[set("USI_Hash", "32"), set("USI_Ponder", "true"), set("BookFile", "")].concat());
        engine.send(format!("usinewgame\n{}quit", go_mate(ENDLESS)));
        engine.until("checkmate timeout");
        assert!(engine.child.wait().unwrap().success());
    }

    #[test]
    fn shogiboardq_sends_the_next_problem_without_stop() {
        let mut engine = greeted("");
        engine.send(format!(
            "usinewgame\nposition sfen {ENDLESS}\ngo mate 40\nposition sfen {MATE_IN_1}\ngo mate 60000"
        ));
        assert_eq!(answers(&engine.finish().0), ["timeout", "G*5b"]);
    }

    #[test]
    fn shogidroid_sends_an_empty_move_list() {
        let mut engine = greeted("");
        assert_eq!(
            ask(&mut engine, &format!("position sfen {}23 moves \ngo mate infinite", MATE_IN_1)),
            "G*5b"
        );
        engine.send("go byoyomi 60000 depth 5");
        assert_eq!(answers(&engine.until("bestmove")), ["G*5b"]);
    }

    #[test]
    fn shogigui_searches_on_every_change_of_position() {
        let mut engine = greeted("");
        engine.send(format!("position sfen {ENDLESS}\ngo infinite\nstop\nisready\n{}", go_mate(MATE_IN_1)));
        assert_eq!(answers(&engine.finish().0), ["resign", "G*5b"]);
    }

    #[test]
    fn playshogi_asks_once_for_each_defence() {
        let mut engine = greeted(&set("MorePreciseMatePv", "true"));
        let start = MATE_IN_3.replace("p 1", "p 0");
        engine.send("usinewgame");
        assert_eq!(
            ask(&mut engine, &format!("position sfen {start} moves 1f5b+ 4a5b\ngo mate 5000")),
            "S*4b"
        );
        assert_eq!(
            ask(&mut engine, &format!("position sfen {start} moves 1f5b+ 6a5b\ngo mate 5000")),
            "S*6b"
        );
    }

    #[test]
    fn cshogi_skips_isready_and_usinewgame() {
        let mut engine = Process::start(&[]);
        engine.send("usi");
        engine.until("usiok");
        assert_eq!(ask(&mut engine, &format!("position sfen {NO_MATE}\ngo mate 60000")), "nomate");
    }
}

#[test]
fn ponderhit_brings_its_own_clocks() {
    let mut engine = Process::start(&[]);
    // By the clock of `go`, the answer would take a day.
    engine.send(format!(
        "position sfen {ENDLESS}\ngo ponder byoyomi 86400000\nponderhit btime 0 wtime 0 byoyomi 200"
    ));
    assert_eq!(engine.until("bestmove").last().unwrap(), "bestmove resign");
}

#[test]
fn a_closed_pipe_has_its_documented_exit_code() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let script = std::fs::File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/example.usi")).unwrap();
    let output = kanju().stdin(script).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(141), vec![]));
}

#[test]
fn quit_is_read_behind_more_commands_than_may_wait() {
    let mut engine = Process::start(&[]);
    engine.send(format!("position sfen {ENDLESS}\ngo mate infinite\n{}quit", "usinewgame\n".repeat(520_000)));
    let (lines, code) = engine.finish();
    assert!(code == Some(0) && lines.iter().any(|line| line.contains("refused")));
}

#[test]
fn the_conversation_that_every_build_must_hold() {
    let mut engine = Process::start(&[]);
    let mut passed = Vec::new();
    for step in std::fs::read_to_string(data("exchanges.usi")).unwrap().lines() {
        match step.split_once(' ').unwrap_or_default() {
            (">", line) => engine.send(line),
            ("<", start) => passed = engine.until(start),
            ("~", text) => while !engine.until("").concat().contains(text) {},
            ("!", start) => assert!(!passed.iter().any(|line| line.starts_with(start)), "{step}: {passed:?}"),
            _ => {}
        }
    }
}
