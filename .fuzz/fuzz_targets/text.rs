//! Any text as a USI command, a position and typed moves.
#![no_main]

#[allow(dead_code)]
#[path = "../../src/bin/kanju/usi/command.rs"]
mod command;

use kanju::shogi::Color;
use kanju::{Notation, Position};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let command::Command::Go(go) = command::Command::parse(text) {
        go.time_for(Color::Black);
    }
    let (sfen, typed) = text.split_once('\n').unwrap_or(("startpos", text));
    if let Ok(position) = sfen.parse::<Position>() {
        assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
        let moves = position.read_moves(typed).0;
        let readings = position.read_answer(typed).0;
        assert!(!readings.is_empty());
        let written = Notation::Japanese.write(&position, &moves).join(" ");
        assert_eq!(position.read_moves(&written), (moves, None));
    }
});
