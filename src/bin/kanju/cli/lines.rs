//! Lines of input, whatever bytes they hold and however long they are.

use std::io::{BufRead, Read};

use crate::usi::command::LONGEST_LINE;

/// Yields each line, or as an error the start of one that is too long.
pub struct InputLines<R> {
    reader: R,
    /// Whether the rest of an overlong line is still to be skipped.
    skipping: bool,
}

impl<R: BufRead> InputLines<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, skipping: false }
    }
}

impl<R: BufRead> Iterator for InputLines<R> {
    type Item = Result<String, String>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::take(&mut self.skipping) {
            self.reader.skip_until(b'\n').ok()?;
        }
        let mut bytes = Vec::new();
        let read = self.reader.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes).ok()?;
        self.skipping = read == LONGEST_LINE && bytes.last() != Some(&b'\n');
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
        (read > 0).then_some(if self.skipping { Err(line) } else { Ok(line) })
    }
}
