//! Running `same`: reading every work, and printing the groups.

use std::io;

use kanju::DefenderHand;
use kanju::report::{self, Words, say};
use kanju::request::{Comparison, Context, LeftOut, SourcedRecord};
use kanju::response::{GroupObject, json_line};

use super::arguments::SameArguments;
use super::exit::{self, Exit, complain};
use super::inputs::{self, Input, Source};
use super::listing::{self, InputFiles};
use super::output::Output;
use super::signals;

pub fn run(arguments: &SameArguments, words: Words) -> io::Result<Exit> {
    let mut comparison = match Comparison::new(arguments.comparing) {
        Ok(comparison) => comparison,
        Err(error) => return Ok(exit::refuse_flags(words, &error)),
    };
    let mut context = Context::default();
    context.cancel = signals::interruption();
    let cancel = &context.cancel;
    let origins = match listing::list(&arguments.inputs, &[]) {
        Ok(origins) => origins,
        Err(error) => return Ok(exit::refuse(words, error)),
    };
    let is_json = arguments.printing.json;
    let input_files = InputFiles::new(if arguments.printing.output.is_some() { &origins } else { &[] });
    let mut output = Output::new(&arguments.printing, is_json, &input_files, words)?;
    inputs::read(origins, DefenderHand::Auto, words, is_json, &mut |Input { source, record }| {
        comparison.add(SourcedRecord { source: source.shown, id: source.id, record });
        !cancel.is_cancelled()
    });
    let compared = comparison.run(&context, || {});

    let mut exit = if compared.unsolved > 0 { Exit::Undecided } else { Exit::Success };
    for LeftOut { source, id, error, is_failure, .. } in &compared.left_out {
        let source = Source { shown: source.clone(), id: id.clone(), ..Source::default() };
        complain(&format!("{source}: {}", words.error(error)));
        exit = exit.max(if *is_failure { Exit::Failure } else { Exit::BadInput });
    }
    for group in &compared.groups {
        let text = if is_json {
            json_line(&GroupObject::new(group, &compared.labels))
        } else {
            report::group(words, group, &compared.labels)
        };
        output.print(&text)?;
    }
    output.sum_up(&report::compared(words, &compared))?;
    if cancel.is_cancelled() {
        output.sum_up(&say!(words, "interrupted"))?;
    }
    output.finish(if cancel.is_cancelled() { Exit::Interrupted } else { exit })
}
