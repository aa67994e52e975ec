//! Links to the page, which hold a work after their `#`.
//!
//! Version 1 has the fields `sfen`, `moves`, `stated`, `title`, `composer` and `comments`. Version 2 has the
//! whole record in `record`, as JSON, compressed with zlib, in base64url. It has `sfen` and `moves` before that,
//! so a link that a mail has cut short still gives its diagram and its solution.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::draft::Draft;
use super::error::{ParseError, ReadError};
use super::record::{COMPOSER, DefenderHand, Record, TITLES};
use super::tree::Tree;
use super::unchecked::UncheckedRecord;

const VERSION: u32 = 2;
/// The most bytes of JSON that a link is unpacked to.
const LARGEST_JSON: usize = 16 << 20;

/// The fields of a link to the page, or of another site's link that has a field `sfen`.
pub struct Link {
    fields: Vec<(String, String)>,
}

impl Link {
    /// The fields after the first `#` or `?` of one word. The punctuation of a sentence may follow them.
    pub fn new(word: &str) -> Option<Self> {
        // An encoder leaves no other sign as it is.
        let word = word.trim_end_matches(|c: char| !c.is_alphanumeric() && !"*-._+%=".contains(c));
        let query = word.split_once("#v=").map(|(_, rest)| format!("v={rest}"));
        let query = query.or_else(|| Some(word.split_once(['#', '?'])?.1.to_owned()))?;
        Some(Self { fields: form_urlencoded::parse(query.as_bytes()).into_owned().collect() })
    }

    /// What follows the `#` in a link to `work`. Kanju's remarks are left out.
    pub fn fragment(work: &UncheckedRecord) -> String {
        let mut work = work.clone();
        work.forget_remarks();
        let json = serde_json::to_vec(&work).unwrap_or_default();
        let moves: Vec<_> = work.moves().iter().map(ToString::to_string).collect();
        let mut fields = form_urlencoded::Serializer::new(String::new());
        fields.append_pair("v", &VERSION.to_string()).append_pair("sfen", &work.diagram().to_string());
        if !moves.is_empty() && work.game_ply().is_none() {
            fields.append_pair("moves", &moves.join(" "));
        }
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&json, 9);
        fields.append_pair("record", &URL_SAFE_NO_PAD.encode(packed)).finish()
    }

    pub(super) fn field(&self, wanted: &str) -> Option<&str> {
        self.fields.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str())
    }

    /// A field that has only letters, digits and `signs`. Anything after those belongs to the sentence around the link.
    fn plain_field(&self, name: &str, signs: &str) -> &str {
        let text = self.field(name).unwrap_or_default();
        let is_own = |c: char| c.is_ascii_alphanumeric() || signs.contains(c);
        // A link that a person wrote may have its moves in any notation.
        let plain = text.split(|c| !is_own(c)).next().unwrap_or(text);
        if plain.len() < 4 && name == "moves" { text } else { plain }
    }

    /// The version of the page's link, or `None` for another site's.
    pub(super) fn version(&self) -> Option<u32> {
        self.field("v")?.parse().ok()
    }

    /// The whole record of a link of version 2.
    fn packed(&self) -> Option<UncheckedRecord> {
        let bytes = URL_SAFE_NO_PAD.decode(self.plain_field("record", "-_")).ok()?;
        let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&bytes, LARGEST_JSON).ok()?;
        serde_json::from_slice(&json).ok()
    }

    /// The record of the fields of version 1.
    fn unpacked(&self, line: usize, hand: DefenderHand) -> Result<Record, ReadError> {
        // The page writes both hands in full.
        let given = if hand == DefenderHand::Auto { DefenderHand::Given } else { hand };
        let sfen = self.plain_field("sfen", "/+ -_*").replace('_', " ");
        let mut record = Draft::from_sfen(&sfen, line)?.finish(given);
        record.add_solution(self.plain_field("moves", "*+ "), line, hand)?;
        record.stated_length = self.plain_field("stated", "").parse().ok().filter(|&plies| plies > 0);
        for (name, header) in [("title", TITLES[0]), ("composer", COMPOSER)] {
            record.headers.extend(self.field(name).map(|value| (header.to_owned(), value.to_owned())));
        }
        record
            .tree
            .comment_first(Tree::ROOT, self.field("comments").unwrap_or_default().lines().map(str::to_owned));
        Ok(record)
    }

    /// The record of a link to the page, which stands on `line` of a list.
    pub(super) fn record(&self, line: usize, hand: DefenderHand) -> Result<Record, ReadError> {
        let fail = |reason| ReadError::new(line, reason);
        let record = match self.version() {
            Some(VERSION) => {
                let mut work = self.packed().ok_or_else(|| fail(ParseError::DamagedLink))?;
                if work.game_ply().is_some_and(|ply| ply < work.moves().len()) {
                    work.leave_game();
                }
                let mut record = work.record().map_err(fail)?;
                record.broken_move.iter_mut().for_each(|error| error.line = line);
                record
            }
            Some(..VERSION) | None => self.unpacked(line, hand)?,
            Some(_) => return Err(fail(ParseError::NewerLink)),
        };
        Ok(Record { line: Some(line), ..record })
    }

    /// As much of the work as the link still holds, and whether that seems to be all.
    ///
    /// # Errors
    /// If the link is from a later release, or not even its diagram can be read.
    pub fn salvage(&self) -> Result<(UncheckedRecord, bool), ParseError> {
        let version = self.version().unwrap_or(1);
        if version > VERSION {
            return Err(ParseError::NewerLink);
        }
        if let Some(work) = self.packed() {
            return Ok((work, true));
        }
        let record = self.unpacked(1, DefenderHand::Auto).map_err(|error| error.reason)?;
        let is_whole = version < VERSION && !self.looks_cut(&record);
        Ok((UncheckedRecord::new(record), is_whole))
    }

    /// Version 1 has no checksum, but a cut mostly leaves half a field, half a character or half a move.
    fn looks_cut(&self, record: &Record) -> bool {
        let Some((name, last)) = self.fields.last() else { return true };
        // The page ends an SFEN with the move number.
        name == "sfen" && last.split_whitespace().count() < 4
            || last.is_empty()
            || last.contains(char::REPLACEMENT_CHARACTER)
            || name == "moves" && last.contains('%')
            || record.broken_move.as_ref().is_some_and(|error| !error.reason.is_illegal_move())
    }
}
