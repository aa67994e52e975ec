//! From keyword arguments to the fields of a request.

use std::sync::{Arc, LazyLock};

use kanju::Notation;
use kanju::report::Words;
use kanju::request::{Error, Language, Request};
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::depythonize;
use serde_json::{Map, Value};

use crate::errors::exception;

/// The language for people where none is named.
static LOCALE: LazyLock<Language> = LazyLock::new(|| match sys_locale::get_locale() {
    Some(code) if code.starts_with("ja") => Language::Ja,
    _ => Language::En,
});

/// The settings that are lists, and may be given as one text.
const LISTS: [&str; 2] = ["only", "keep"];
/// What serde says of a bad value, and the same for somebody who knows no Rust.
const PLAIN_WORDS: [(&str, &str); 10] = [
    ("a nonzero usize", "a positive integer"),
    ("a nonzero u32", "a positive integer"),
    ("a nonzero u16", "an integer from 1 to 65535"),
    ("a nonzero u8", "an integer from 1 to 255"),
    ("expected usize", "expected an integer from 0 up"),
    ("expected u64", "expected an integer from 0 up"),
    ("expected f64", "expected a number"),
    ("unknown variant", "unknown value"),
    ("expected string or map", "expected the name of one of its values"),
    ("expected any valid JSON value", "expected a text"),
];

type Fields = Map<String, Value>;

/// The last request, which a loop asks for again, with its keywords. It is locked only while the GIL is held. A `fork`
/// holds the GIL too, so a child never finds it locked.
static LAST: Mutex<Option<(Fields, Arc<Request>)>> = Mutex::new(None);

/// The words for people. Unlike the fields of a result, they follow the locale.
pub fn words(language: Option<Language>, notation: Option<Notation>) -> Words {
    let mut words = Words::new(language.unwrap_or(*LOCALE), notation);
    words.names_flags = false;
    words
}

/// The language of this name.
pub fn language(name: Option<&str>) -> PyResult<Option<Language>> {
    let bad = |_| Error::BadValue { field: "lang".to_owned(), cause: "expected `en` or `ja`".to_owned() };
    name.map(str::parse).transpose().map_err(|error| exception(words(None, None), "", &bad(error)))
}

/// What `from_json` makes of the `keywords`.
pub fn read<T>(keywords: &Bound<PyDict>, from_json: impl FnOnce(Fields) -> Result<T, Error>) -> PyResult<T> {
    fields(keywords).and_then(from_json).map_err(|mut error| {
        if let Error::BadValue { cause, .. } = &mut error {
            PLAIN_WORDS.iter().for_each(|(serde, plain)| *cause = cause.replace(serde, plain));
        }
        let named = keywords.get_item("lang").ok().flatten().and_then(|name| name.to_string().parse().ok());
        exception(words(named, None), "", &error)
    })
}

/// A request whose problems are still to be read.
pub fn request(command: &str, keywords: &Bound<PyDict>) -> PyResult<Arc<Request>> {
    read(keywords, |mut fields| {
        let mut last = LAST.lock();
        if let Some((known, request)) = &*last
            && *known == fields
            && <&str>::from(request.task.command()) == command
        {
            return Ok(request.clone());
        }
        let given = fields.clone();
        for (name, value) in [("command", command), ("sfen", "")] {
            if fields.insert(name.to_owned(), value.into()).is_some() {
                return Err(Error::UnknownField(name.to_owned()));
            }
        }
        Ok(last.insert((given, Request::from_json(fields)?.into())).1.clone())
    })
}

fn fields(keywords: &Bound<PyDict>) -> Result<Fields, Error> {
    let field = |(name, value): (Bound<PyAny>, Bound<PyAny>)| {
        // `with` is a keyword of Python, so it is written `with_`.
        let name = name.to_string().trim_end_matches('_').to_owned();
        match json(&value) {
            // JSON has no such number, and would take it for no value.
            Ok(Value::Null) if !value.is_none() => {
                Err(Error::BadValue { field: name, cause: "expected a finite number".to_owned() })
            }
            // Such as `nodes=1e5`.
            Ok(Value::Number(ref number))
                if number.is_f64()
                    && let Some(whole) =
                        number.as_f64().and_then(|it| it.to_string().parse::<u64>().ok()) =>
            {
                Ok((name, whole.into()))
            }
            Ok(text @ Value::String(_)) if LISTS.contains(&name.as_str()) => Ok((name, vec![text].into())),
            Ok(value) => Ok((name, value)),
            Err(error) => Err(Error::BadValue { field: name, cause: error.to_string() }),
        }
    };
    keywords.iter().map(field).collect()
}

/// A value as JSON. NumPy's numbers and arrays, which a data frame hands out, become Python's own by `tolist`.
pub fn json(value: &Bound<PyAny>) -> pythonize::Result<Value> {
    depythonize(value).or_else(|error| value.call_method0("tolist").map_or(Err(error), |it| depythonize(&it)))
}
