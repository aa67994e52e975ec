//! Parsing the command line, with its help and its errors in the user's language.

use std::error::Error;
use std::ffi::OsString;
use std::num::{IntErrorKind, ParseIntError};

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches};

use unicode_width::UnicodeWidthStr;

use super::arguments::{Arguments, Invocation};
use super::exit::complain;
use kanju::report::{Words, say};
use kanju::request::Language;
use kanju::request::defaults::SCAN_NODES;

/// The room for the help of a flag, and for the text about a command.
const HELP_COLUMNS: usize = 46;
const ABOUT_COLUMNS: usize = 64;

/// clap breaks lines only at spaces, so Japanese is broken here, after a comma or a stop or before a bracket.
fn wrapped(words: Words, text: &str, columns: usize) -> String {
    if words.language == Language::En {
        return text.to_owned();
    }
    let mut lines = vec![String::new()];
    for part in text
        .replace('（', "\n（")
        .split_inclusive(['、', '。', '・', '\n'])
        .map(|it| it.trim_end_matches('\n'))
    {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.width() + part.width() <= columns => *line += part,
            _ => lines.push(part.to_owned()),
        }
    }
    lines.join("\n")
}

/// The language must be known before the rest is parsed, since that may end in help or an error.
fn language(arguments: &[OsString]) -> Language {
    let words = arguments.iter().filter_map(|it| it.to_str()).take_while(|&word| word != "--");
    let named = words.clone().zip(words.skip(1).chain([""])).filter_map(|(word, next)| match word {
        "--lang" => Some(next),
        _ => word.strip_prefix("--lang="),
    });
    let code = named.last().map(str::to_owned).or_else(sys_locale::get_locale);
    if code.is_some_and(|code| code.starts_with("ja")) { Language::Ja } else { Language::En }
}

/// The command, and the language. Help, the version and a bad flag end the program here.
pub fn parse() -> (Option<Invocation>, Language) {
    // Windows leaves wildcards to the program.
    let arguments: Vec<_> = wild::args_os().collect();
    let language = language(&arguments);
    // The catalogue is read only if there is something to say.
    let parsed = Arguments::command()
        .try_get_matches_from(&arguments)
        .or_else(|_| command(Words::new(language, None)).try_get_matches_from(&arguments));
    match parsed.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(parsed) => (parsed.command, parsed.lang.unwrap_or(language)),
        Err(error) if language == Language::En && !is_zero(&error) || !error.use_stderr() => error.exit(),
        Err(error) => {
            let words = Words::new(language, None);
            complain(&misuse(words, &error));
            help_of_flag(words, &error, &arguments).inspect(|help| complain(help));
            complain(&say!(words, "usage-see-help"));
            std::process::exit(error.exit_code())
        }
    }
}

/// clap would speak of a "non-zero type".
fn is_zero(error: &clap::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<ParseIntError>());
    cause.is_some_and(|cause| *cause.kind() == IntErrorKind::Zero)
}

/// Why a value is refused is known only in English, so the help of its flag says what it takes.
fn help_of_flag(words: Words, error: &clap::Error, arguments: &[OsString]) -> Option<String> {
    let flag = error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::ValueValidation)?;
    let commands = command(words);
    let command = arguments.iter().find_map(|name| commands.find_subcommand(name))?;
    let help = command.get_arguments().find(|it| it.to_string() == flag.to_string())?.get_help()?;
    Some(format!("{flag}: {}", help.to_string().replace('\n', "")))
}

fn misuse(words: Words, error: &clap::Error) -> String {
    let context = |kind| error.get(kind).map(ToString::to_string);
    let argument =
        context(ContextKind::InvalidArg).or(context(ContextKind::InvalidSubcommand)).unwrap_or_default();
    let value = context(ContextKind::InvalidValue).filter(|value| !value.is_empty());
    let message = match (error.kind(), value) {
        _ if is_zero(error) => say!(words, "usage-zero", argument = argument),
        (_, Some(value)) if value.contains(|it| ('０'..='９').contains(&it)) => {
            say!(words, "usage-wide-digits", argument = argument, value = value)
        }
        (ErrorKind::ArgumentConflict, _) if let Some(other) = context(ContextKind::PriorArg) => {
            let id = if other == argument { "usage-twice" } else { "usage-conflict" };
            say!(words, id, argument = argument, other = other)
        }
        (_, Some(value)) => say!(words, "usage-value", argument = argument, value = value),
        (ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand, _) => {
            say!(words, "usage-unknown", argument = argument)
        }
        (ErrorKind::MissingRequiredArgument, _) => say!(words, "usage-missing", argument = argument),
        _ => say!(words, "usage-other", argument = argument),
    };
    let values = context(ContextKind::ValidValue).filter(|values| !values.is_empty());
    words.clauses(
        [message].into_iter().chain(values.map(|values| say!(words, "help-values", values = values))),
    )
}

/// The commands with their help.
pub fn command(words: Words) -> clap::Command {
    let mut command = Arguments::command();
    // This adds clap's own `help`, `--help` and `--version`.
    command.build();
    explained(words, command)
}

fn explained(words: Words, command: clap::Command) -> clap::Command {
    let name = command.get_name().to_owned();
    let usage =
        format!("{{about}}\n\n{}: {{usage}}\n\n{{all-args}}{{after-help}}", say!(words, "help-usage"));
    let has_codes = !matches!(name.as_str(), "bench" | "completions" | "serve" | "help");
    command
        .about(wrapped(words, &say!(words, format!("about-{name}")), ABOUT_COLUMNS))
        .long_about(None)
        .help_template(usage)
        .after_help(if has_codes {
            wrapped(words, &say!(words, "help-exit-codes"), ABOUT_COLUMNS)
        } else {
            String::new()
        })
        .subcommand_help_heading(say!(words, "help-commands"))
        .mut_args(|argument| explained_argument(words, &name, argument))
        .mut_subcommands(|command| explained(words, command))
}

fn explained_argument(words: Words, command: &str, argument: Arg) -> Arg {
    let takes_value = matches!(argument.get_action(), ArgAction::Set | ArgAction::Append);
    let values: Vec<_> =
        argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
    let values = (!values.is_empty()).then(|| say!(words, "help-values", values = values.join(", ")));
    let default = argument
        .get_default_values()
        .first()
        .map(|it| say!(words, "help-default", value = it.to_string_lossy()));
    let id = argument.get_id().as_str();
    // For `make` these flags are about a whole set, and not about one problem.
    let prefix =
        if command == "make" && matches!(id, "time" | "nodes" | "kif" | "html") { "make_" } else { "" };
    let mut help = say!(words, format!("help-{prefix}{id}"), scan = SCAN_NODES);
    help.extend(
        values
            .into_iter()
            .chain(default)
            .filter(|_| takes_value)
            .map(|note| say!(words, "help-note", note = note)),
    );
    let heading = say!(words, if argument.is_positional() { "help-arguments" } else { "help-options" });
    let argument = argument.help(wrapped(words, &help, HELP_COLUMNS)).long_help(None).help_heading(heading);
    if takes_value { argument.hide_default_value(true).hide_possible_values(true) } else { argument }
}
