//! The form round a manuscript. The credits are typed after a search as often as before, so it is filled in
//! from the work as it is now, and is no part of the result.

use serde::{Deserialize, Serialize};

use super::languages::{Both, both};
use super::search::bare_work;
use crate::format::UncheckedRecord;
use crate::report::manuscript_form::ManuscriptForm;
use crate::request::Error;

/// What the user has typed for the form alone. An empty text leaves the place to the work's headers.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TypedPosting {
    sender: String,
    section: String,
}

/// A manuscript as it is sent.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FilledForm {
    form: ManuscriptForm,
    /// The form with the paragraphs in it.
    text: String,
}

/// The `paragraphs` are in one language, so only that language's text makes sense.
pub fn fill_in(
    mut work: UncheckedRecord,
    TypedPosting { sender, section }: TypedPosting,
    paragraphs: &[String],
) -> Result<Both<FilledForm>, Error> {
    work.leave_game();
    let record = work.record()?;
    let mut work = bare_work(work, false)?;
    work.record = record;
    work.posting.sender = Some(sender).filter(|text| !text.trim().is_empty());
    work.posting.section = Some(section).filter(|text| !text.trim().is_empty());
    Ok(both(|words| {
        let form = ManuscriptForm::new(words, &work);
        FilledForm { text: form.text(paragraphs), form }
    }))
}
