//! The functions of the npm package. Each takes its options as the fields of a request, and its inputs as bytes.

use std::time::Duration;

use kanju::format::Id;
use kanju::report::Words;
use kanju::request::{
    Command, Comparing, Comparison, Context, Error, Job, Language, Outcome, Reading, Request, Runner,
    Settings, SourcedRecord, Translated, defaults,
};
use kanju::response::{RecordObject, Response, SameObject};
use kanju::{DefenderHand, Move, ParseError, Work};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::host;

/// The most of one input. A list has no limit on the command line, which does not hold all its works at once.
const MOST_MB: usize = 16;

/// What a function was given.
#[derive(Deserialize)]
pub struct Arguments {
    fields: Map<String, Value>,
    inputs: Vec<InputLabel>,
    /// Whether it was told to stop before its turn came.
    #[serde(default)]
    stopped: bool,
}

/// The next so many bytes of the file that comes with the call, and what the script knows about them.
#[derive(Deserialize)]
struct InputLabel {
    length: usize,
    name: Option<String>,
    id: Option<Id>,
    /// The answer that its table expects, for which a KIF has no place.
    expect: Option<String>,
    /// Why the script has no bytes for it.
    error: Option<String>,
}

/// What is to blame for an error.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Blame {
    Options,
    Input,
    Engine,
}

/// An error that the script has already put into words.
#[derive(Debug)]
struct Worded(String);

impl Translated for Worded {
    fn text(&self, _: Language) -> String {
        self.0.clone()
    }
}

impl InputLabel {
    /// Adds what the script knows to a record that was read from the bytes.
    fn describe(&self, SourcedRecord { source, id, mut record }: SourcedRecord) -> SourcedRecord {
        let id = self.id.clone().or(id);
        if let Ok(record) = &mut record {
            record.id.clone_from(&id);
            record.expectation = record.expectation.or_else(|| self.expect.as_ref()?.parse().ok());
        }
        SourcedRecord { source, id, record }
    }

    /// The record of an input that must hold exactly one.
    fn only(&self, bytes: &[u8], hand: DefenderHand) -> SourcedRecord {
        let refused = |error| SourcedRecord::refused("", error);
        self.describe(self.error().map_or_else(|| SourcedRecord::only("", bytes, hand), refused))
    }

    fn error(&self) -> Option<Error> {
        let unusable = |cause| Error::FrontEnd(Box::new(Worded(cause)));
        let too_large = || ParseError::FileTooLarge { megabytes: MOST_MB }.into();
        self.error.clone().map(unusable).or_else(|| (self.length > MOST_MB << 20).then(too_large))
    }
}

/// Gives `take` each record of each input.
fn each_record(
    inputs: &[InputLabel],
    mut file: &[u8],
    hand: DefenderHand,
    mut take: impl FnMut(SourcedRecord),
) {
    for (number, input) in (1..).zip(inputs) {
        let bytes = file.split_off(..input.length).unwrap_or_default();
        let unnamed = || if inputs.len() == 1 { "input".to_owned() } else { format!("input {number}") };
        let name = input.name.clone().unwrap_or_else(unnamed);
        match input.error() {
            Some(error) => take(input.describe(SourcedRecord::refused(&name, error))),
            None => SourcedRecord::all(&name, bytes, hand).for_each(|record| take(input.describe(record))),
        }
    }
}

/// The script cannot know how many threads this module has, so it may ask for more.
fn limit_threads(fields: &mut Map<String, Value>) {
    if let Some(threads) = fields.get_mut("threads")
        && threads.as_u64().is_some_and(|asked| asked > defaults::MOST_THREADS)
    {
        *threads = defaults::MOST_THREADS.into();
    }
}

fn context(is_stopped: bool) -> Context {
    let mut context = Context::default();
    context.progress_interval = Duration::from_millis(100);
    if is_stopped {
        context.cancel.cancel();
    }
    context
}

/// Lets the worker hear its messages, and ends the search if one says so.
fn listen(context: &Context) {
    if host::pause() {
        context.cancel.cancel();
    }
}

fn reply(answer: impl Serialize, blame: Option<Blame>) -> Value {
    json!({ "answer": answer, "fault": blame })
}

/// Runs `work` with the words of the language that the fields name. Its error is the caller's fault.
fn in_words(
    mut fields: Map<String, Value>,
    work: impl FnOnce(Map<String, Value>, Words) -> Result<Value, Error>,
) -> Value {
    limit_threads(&mut fields);
    let language = fields.get("lang").and_then(|name| Language::deserialize(name).ok());
    let words = Words::new(language.unwrap_or(Language::En), None);
    match work(fields, words) {
        Ok(answer) => reply(answer, None),
        Err(error) => reply(Response::refusal(words.error(&error)), Some(Blame::Options)),
    }
}

/// A [`Request`]. Its problem is the one input, if it has a problem.
pub fn request(
    Arguments { mut fields, inputs, stopped }: Arguments,
    file: &[u8],
    runner: &mut Runner,
) -> Value {
    let input = inputs.first();
    limit_threads(&mut fields);
    fields.extend(input.map(|_| ("sfen".to_owned(), "".into())));
    let request = match Request::from_json_or_refuse(fields) {
        Ok(request) => request,
        Err(refusal) => return reply(refusal, Some(Blame::Options)),
    };
    let mut context = context(stopped);
    // The next move of an answer must meet the same defence, even one that could not be proved the best.
    context.remember = request.task.command() == Command::Grade;
    let (id, job) = match input.map(|input| input.only(file, request.settings.hand())) {
        Some(read) => (read.id, read.record.and_then(|record| Job::of_record(record, &request, &context))),
        None => (None, Job::new(&request, &context)),
    };
    let outcome =
        job.map_or_else(Outcome::Invalid, |job| runner.run_with_progress(&job, |_| listen(&context)));
    let blame = match outcome {
        Outcome::Invalid(_) => Some(Blame::Input),
        Outcome::Failed(..) => Some(Blame::Engine),
        _ => None,
    };
    let mut answer = json!(Response::to_request(&request, &outcome));
    if let Some(id) = id {
        answer["id"] = json!(id);
    }
    if let (Some(source), Some(name)) = (answer.get_mut("source"), input.and_then(|it| it.name.clone())) {
        *source = name.into();
    }
    reply(answer, blame)
}

/// Sends the works one by one, since as one value those of a long list would take many times its memory.
pub fn read(Arguments { fields, inputs, .. }: Arguments, file: &[u8]) -> Value {
    in_words(fields, |fields, _| {
        let reading = Reading::from_json(fields)?;
        each_record(&inputs, file, reading.defender_hand.unwrap_or_default(), |record| {
            host::send(&json!({ "work": RecordObject::new(reading, record) }));
        });
        Ok(Value::Null)
    })
}

pub fn same(Arguments { fields, inputs, stopped }: Arguments, file: &[u8]) -> Value {
    in_words(fields, |fields, words| {
        let mut comparison = Comparison::new(Comparing::from_json(fields)?)?;
        each_record(&inputs, file, DefenderHand::Auto, |record| comparison.add(record));
        let context = context(stopped);
        Ok(json!(SameObject::new(words, &comparison.run(&context, || listen(&context)))))
    })
}

/// The one input as an image, after the moves in the field `moves`.
pub fn diagram(Arguments { fields, inputs, .. }: Arguments, file: &[u8]) -> Value {
    in_words(fields, |mut fields, words| {
        let moves = Option::<Vec<Move>>::deserialize(fields.remove("moves").unwrap_or_default())
            .map_err(|error| Error::BadValue { field: "moves".to_owned(), cause: error.to_string() })?;
        let mut settings = Settings::default();
        settings.defender_hand = Reading::from_json(fields)?.defender_hand;
        let record = inputs.first().ok_or(Error::NoProblem)?.only(file, settings.hand()).record?;
        let work = Work::from_record(record, settings.framing(true))?;
        let position =
            work.problem.position().played(&moves.unwrap_or_default()).map_err(ParseError::from)?;
        Ok(words.svg(&position).into())
    })
}
