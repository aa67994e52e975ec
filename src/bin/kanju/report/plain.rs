//! The English of JSON and USI, which is the same in every locale and has USI moves.

use kanju::Move;
use kanju::check::{Detail, Finding};

/// Moves in USI notation, separated by spaces.
pub fn usi_line(line: &[Move]) -> String {
    line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// The detail of a finding, or nothing.
pub fn note(finding: &Finding) -> String {
    let Some(detail) = &finding.detail else { return String::new() };
    match detail {
        Detail::Illegal => "the move is illegal".to_owned(),
        Detail::NoCheck => "the move gives no check".to_owned(),
        Detail::BrokenRecord(why) => why.to_string(),
        Detail::NotMate => "it does not end in mate".to_owned(),
        Detail::Escapes => "this defence escapes".to_owned(),
        Detail::OtherLength { length, stated } => {
            format!("the mate takes {length} plies, not the stated {stated}")
        }
        Detail::Within(plies) => format!("it takes at most {plies} plies"),
        Detail::Leftover(hand) => format!("left in hand: {hand}"),
        Detail::MoveOrder => "the same moves in another order (tejun-zengo)".to_owned(),
        Detail::LongerDefence => "another defence then lasts longer".to_owned(),
        Detail::Cooked { ply, check } => format!("this line has a cook at ply {ply}: {check}"),
        Detail::Unclassified => "it mates, but may yet prove to be tolerated".to_owned(),
        Detail::Unmeasured => "it lasts longer, but by how much is open".to_owned(),
    }
}
