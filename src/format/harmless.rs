//! Making a user's text safe to show.

use std::borrow::Cow;

/// A user's text on one line, without the codes that could steer a terminal, reorder the text
/// around it, or begin another line of a file.
///
/// ```
/// assert_eq!(kanju::harmless("詰\u{1b}[2J\n"), "詰?[2J?");
/// ```
pub fn harmless(text: &str) -> Cow<'_, str> {
    let is_harmful =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.contains(is_harmful) {
        text.replace('\t', " ").replace(is_harmful, "?").into()
    } else {
        text.into()
    }
}
