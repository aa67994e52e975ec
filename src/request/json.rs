//! Reading a request from JSON, with errors that name the field.

use std::sync::LazyLock;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use strum::VariantArray;

use super::error::Error;
use super::fields::Request;
use super::making::Making;
use super::reading::Reading;
use super::task::{Checking, Command, Extending, Grading, Repairing, Scanning, Solving, Task};
use super::themes::Selecting;

/// The names of the fields that each command takes, in the order of `Command::VARIANTS`. They are read
/// off the types, so a new setting needs no line here.
static FIELDS: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
    let names = |&command: &Command| {
        let task = match command {
            Command::Solve => Task::Solve(Solving::default()),
            Command::Check => Task::Check(Checking::default()),
            Command::Grade => Task::Grade(Grading::new("")),
            Command::Scan => Task::Scan(Scanning::default()),
            Command::Repair => Task::Repair(Repairing::default()),
            Command::Extend => Task::Extend(Extending::default()),
            Command::Find => Task::Find(Selecting::default()),
            Command::Make => Task::Make(Making::default()),
        };
        match serde_json::to_value(Request::new(task, "")) {
            Ok(Value::Object(fields)) => fields.into_iter().map(|(name, _)| name).collect(),
            _ => Vec::new(),
        }
    };
    Command::VARIANTS.iter().map(names).collect()
});

impl Request {
    /// Reads and validates a request. A name may have `-` for `_`, as a flag does, and `null` is no value.
    ///
    /// # Errors
    /// If a field is unknown, is missing or has a bad value, or if [`Request::validate`] fails.
    pub fn from_json(fields: Map<String, Value>) -> Result<Self, Error> {
        let is_known = |name: &str| FIELDS.iter().flatten().any(|known| known == name);
        let fields = Value::Object(with_plain_names(fields, is_known)?);
        let command = field(&fields, "command")?.ok_or(Error::MissingField("command"))?;
        for (name, _) in fields.as_object().into_iter().flatten() {
            applies(name, command)?;
        }
        let task = match command {
            Command::Solve => Task::Solve(group(&fields)?),
            Command::Check => Task::Check(group(&fields)?),
            Command::Grade if fields.get("answer").is_none() => return Err(Error::NoAnswer),
            Command::Grade => Task::Grade(group(&fields)?),
            Command::Scan => Task::Scan(group(&fields)?),
            Command::Repair => Task::Repair(group(&fields)?),
            Command::Extend => Task::Extend(group(&fields)?),
            Command::Find => Task::Find(group(&fields)?),
            Command::Make => Task::Make(group(&fields)?),
        };
        let sfen = field(&fields, "sfen")?.or((command == Command::Make).then(String::new));
        let request = Self {
            task,
            sfen: sfen.ok_or(Error::MissingField("sfen"))?,
            solution: field(&fields, "solution")?,
            stated: field(&fields, "stated")?,
            with: field(&fields, "with")?,
            without: field(&fields, "without")?,
            lang: field(&fields, "lang")?,
            settings: group(&fields)?,
        };
        request.validate()?;
        Ok(request)
    }
}

impl Reading {
    /// Reads the settings as [`Request::from_json`] does.
    ///
    /// # Errors
    /// If a field is unknown or has a bad value.
    pub fn from_json(fields: Map<String, Value>) -> Result<Self, Error> {
        settings(fields)
    }
}

impl<'de> Deserialize<'de> for Request {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::from_json(Map::deserialize(input)?).map_err(de::Error::custom)
    }
}

/// The fields that have a value, under their names with `_`.
fn with_plain_names(
    fields: Map<String, Value>,
    is_known: impl Fn(&str) -> bool,
) -> Result<Map<String, Value>, Error> {
    let mut plain = Map::new();
    for (name, value) in fields {
        let name = name.replace('-', "_");
        if !is_known(&name) {
            return Err(Error::UnknownField(name));
        }
        if !value.is_null() && plain.insert(name.clone(), value).is_some() {
            return Err(Error::FieldTwice(name));
        }
    }
    Ok(plain)
}

fn applies(name: &str, command: Command) -> Result<(), Error> {
    if FIELDS[command as usize].iter().any(|own| own == name) {
        Ok(())
    } else {
        Err(Error::DoesNotApply { field: name.to_owned(), command: command.into() })
    }
}

/// The settings of a call that is no [`Request`]. They are read by the same rules.
pub(super) fn settings<T>(fields: Map<String, Value>) -> Result<T, Error>
where
    T: Default + DeserializeOwned + serde::Serialize,
{
    let known = serde_json::to_value(T::default()).unwrap_or_default();
    group(&with_plain_names(fields, |name| known.get(name).is_some())?.into())
}

/// The value of one field, if it is there.
fn field<T: DeserializeOwned>(fields: &Value, name: &str) -> Result<Option<T>, Error> {
    let bad = |error: serde_json::Error| Error::BadValue { field: name.to_owned(), cause: error.to_string() };
    fields.get(name).map(T::deserialize).transpose().map_err(bad)
}

/// The fields that `T` has. It passes over the others.
fn group<T: DeserializeOwned>(fields: &Value) -> Result<T, Error> {
    serde_path_to_error::deserialize(fields).map_err(|error| Error::BadValue {
        field: error.path().to_string(),
        cause: error.inner().to_string(),
    })
}
