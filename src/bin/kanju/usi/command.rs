//! Parsing USI commands.

use std::time::Duration;

use kanju::Move;
use kanju::shogi::Color;
use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::{char, digit1, multispace0};
use nom::combinator::{all_consuming, map_opt, opt, rest, value, verify};
use nom::multi::fold_many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// The longest line that is read, in bytes: room for a game of 100,000 moves.
pub const LONGEST_LINE: usize = 1 << 20;
/// Kept back from a clock for the way to the GUI and back.
const CLOCK_MARGIN: Duration = Duration::from_millis(100);
/// A move gets this fraction of the main time.
const MOVES_TO_GO: u32 = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UsiCommand {
    Usi,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    Position(String),
    Go(Go),
    Stop,
    /// With the clocks, if it gives any.
    PonderHit(Go),
    Quit,
    /// A blank line, or a command that needs no action.
    Nothing,
    Unknown(String),
    /// The start of a line that was too long to read.
    Overlong(String),
}

/// The terms of a `go`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub mate: bool,
    infinite: bool,
    ponder: bool,
    /// The moves after `searchmoves`, if that was given.
    pub only: Option<Vec<Move>>,
    /// The limit of `go mate`, or `movetime`.
    time: Option<Duration>,
    /// Main time and increment, for Black and for White.
    clocks: [[Option<Duration>; 2]; 2],
    byoyomi: Option<Duration>,
    pub nodes: Option<u64>,
    /// What followed `mate`, if it was not a limit.
    pub bad_limit: Option<String>,
}

impl Go {
    /// Whether `bestmove` must wait for `stop`.
    pub fn is_analysis(&self) -> bool {
        !self.mate && self.infinite
    }

    /// Whether it must wait for `stop` or `ponderhit`, which starts the clock.
    pub fn is_pondering(&self) -> bool {
        !self.mate && !self.infinite && self.ponder
    }

    pub fn is_held(&self) -> bool {
        self.is_analysis() || self.is_pondering()
    }

    pub fn time_for(&self, side: Color) -> Option<Duration> {
        if self.infinite || self.mate || self.time.is_some() {
            return self.time;
        }
        let [main, increment] = self.clocks[usize::from(side == Color::White)];
        let Some(_) = main.or(increment).or(self.byoyomi) else {
            // With no limit at all, a move is still expected soon.
            return self.nodes.is_none().then_some(Duration::from_secs(10));
        };
        let [main, increment, byoyomi] = [main, increment, self.byoyomi].map(Option::unwrap_or_default);
        let share = main / MOVES_TO_GO + increment + byoyomi;
        Some(share.min((main + increment + byoyomi).saturating_sub(CLOCK_MARGIN)).max(share / 2))
    }

    /// The time that the terms of a `ponderhit` allow, if they give any.
    pub fn new_time_for(&self, side: Color) -> Option<Duration> {
        self.time_for(side).filter(|_| *self != Self::default())
    }

    fn with(mut self, term: GoTerm) -> Self {
        let time = |ms| Some(Duration::from_millis(ms));
        match term {
            GoTerm::Mate(limit) => {
                self.mate = true;
                self.time = limit.and_then(time);
            }
            GoTerm::BadMate(word) => (self.mate, self.bad_limit) = (true, Some(word.to_owned())),
            GoTerm::Number("btime", ms) => self.clocks[0][0] = time(ms),
            GoTerm::Number("binc", ms) => self.clocks[0][1] = time(ms),
            GoTerm::Number("wtime", ms) => self.clocks[1][0] = time(ms),
            GoTerm::Number("winc", ms) => self.clocks[1][1] = time(ms),
            GoTerm::Number("byoyomi", ms) => self.byoyomi = time(ms),
            GoTerm::Number("movetime", ms) => self.time = time(ms),
            GoTerm::Number("nodes", nodes) => self.nodes = Some(nodes),
            GoTerm::Word("infinite") => self.infinite = true,
            GoTerm::Word("ponder") => self.ponder = true,
            GoTerm::Word("searchmoves") => self.only = Some(Vec::new()),
            GoTerm::Word(word) => self.only.iter_mut().for_each(|only| only.extend(word.parse::<Move>())),
            GoTerm::Number(..) => {}
        }
        self
    }
}

enum GoTerm<'a> {
    Mate(Option<u64>),
    BadMate(&'a str),
    Number(&'a str, u64),
    Word(&'a str),
}

fn word(input: &str) -> IResult<&str, &str> {
    preceded(multispace0, take_till1(|c: char| c.is_ascii_whitespace())).parse(input)
}

fn keyword<'a>(
    name: &'static str,
) -> impl Parser<&'a str, Output = &'a str, Error = nom::error::Error<&'a str>> {
    verify(word, move |word: &str| word == name)
}

/// A whole word of digits. A negative number is 0, and a huge one is merely very large.
fn number(input: &str) -> IResult<&str, u64> {
    let digits = |word| all_consuming((opt(char::<_, ()>('-')), digit1)).parse(word).ok();
    map_opt(word, digits)
        .map(|(_, (minus, digits)): (_, (_, &str))| match minus {
            Some(_) => 0,
            None => digits.parse().unwrap_or(u64::MAX).min(1 << 50),
        })
        .parse(input)
}

fn go(input: &str) -> IResult<&str, Go> {
    let limit =
        alt((number.map(|ms| GoTerm::Mate(Some(ms))), keyword("infinite").map(|_| GoTerm::Mate(None))));
    let mate = preceded(
        keyword("mate"),
        alt((limit, opt(word).map(|word| word.map_or(GoTerm::Mate(None), GoTerm::BadMate)))),
    );
    let term = alt((
        mate,
        (word, number).map(|(name, number)| GoTerm::Number(name, number)),
        word.map(GoTerm::Word),
    ));
    fold_many0(term, Go::default, Go::with).parse(input)
}

fn command(input: &str) -> IResult<&str, UsiCommand> {
    let option = (keyword("name"), word, opt(keyword("value")), rest).map(
        |(_, name, _, value): (_, &str, _, &str)| UsiCommand::SetOption {
            name: name.into(),
            value: value.trim().into(),
        },
    );
    alt((
        value(UsiCommand::Usi, keyword("usi")),
        value(UsiCommand::IsReady, keyword("isready")),
        preceded(keyword("setoption"), option),
        preceded(keyword("position"), rest).map(|text: &str| UsiCommand::Position(text.into())),
        preceded(keyword("go"), go).map(UsiCommand::Go),
        value(UsiCommand::Stop, alt((keyword("stop"), keyword("gameover")))),
        preceded(keyword("ponderhit"), go).map(UsiCommand::PonderHit),
        value(UsiCommand::Quit, keyword("quit")),
        value(UsiCommand::Nothing, keyword("usinewgame")),
    ))
    .parse(input)
}

impl UsiCommand {
    pub fn parse(line: &str) -> Self {
        // The protocol says to skip words that are not known, and to go on with the rest of the line.
        let mut rest = line;
        while let Ok((after, first)) = word(rest) {
            match command(rest) {
                Ok((_, command)) => return command,
                Err(_) if first == "setoption" => break,
                Err(_) => rest = after,
            }
        }
        word(line).map_or(Self::Nothing, |(_, first)| Self::Unknown(first.chars().take(40).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time(line: &str, side: Color) -> Option<u128> {
        let UsiCommand::Go(go) = UsiCommand::parse(line) else { panic!("{line} is a go") };
        go.time_for(side).map(|time| time.as_millis())
    }

    #[test]
    fn limits_come_from_the_right_clock() {
        assert_eq!(time(" go  mate\t500\r\n", Color::Black), Some(500));
        assert_eq!(time("go mate infinite", Color::Black), None);
        assert_eq!(time("go infinite ", Color::Black), None);
        assert_eq!(time("go nodes 1000", Color::Black), None);
        assert_eq!(time("go btime 0 wtime 0 byoyomi 1000", Color::Black), Some(900));
        assert_eq!(time("go byoyomi 100", Color::Black), Some(50));
        assert_eq!(time("go btime 3000 wtime 60000 binc 0 winc 500", Color::White), Some(2500));
        assert_eq!(time("go btime 0 wtime 0 binc 5000 winc 5000", Color::Black), Some(4900));
        assert_eq!(time("go btime -5 wtime 9", Color::Black), Some(0));
    }

    #[test]
    fn an_option_may_lack_its_value() {
        let expected = UsiCommand::SetOption { name: "Book".into(), value: String::new() };
        assert_eq!(UsiCommand::parse("setoption name Book value \n"), expected);
        assert_eq!(UsiCommand::parse("setoption name Book"), expected);
    }
}
