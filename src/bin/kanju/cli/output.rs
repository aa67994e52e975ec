//! Where a command prints its report: on standard output, or into the file that `--output` names.
//!
//! Windows PowerShell 5.1 reads a program's output in the console's code page, so `>` garbles UTF-8.
//! A file that the program writes itself does not pass through the shell.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, StdoutLock, Write};
use std::path::{Path, PathBuf};

use kanju::harmless;
use kanju::report::{Words, say};
use kanju::request::Error;

use super::arguments::Printing;
use super::error::FileError;
use super::exit::{Exit, complain, fatal};
use super::listing::InputFiles;
use super::replace;

/// Without it, PowerShell 5.1, Excel and older Notepads read UTF-8 in the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Output {
    stdout: BufWriter<StdoutLock<'static>>,
    file: Option<ReportFile>,
    /// Whether standard output is for a program, and must hold nothing but the results.
    is_data: bool,
    words: Words,
}

/// A report that is put in its place only once it is whole.
struct ReportFile {
    path: PathBuf,
    force: bool,
    is_json: bool,
    /// A byte order mark, and then the text so far. The file has no name, so even a killed run leaves nothing behind.
    spool: BufWriter<File>,
    is_empty: bool,
    is_ascii: bool,
}

impl Output {
    /// Fails now, not after a long search, if the report plainly cannot go where it should.
    pub fn new(printing: &Printing, is_data: bool, inputs: &InputFiles, words: Words) -> io::Result<Self> {
        let file = printing.output.as_deref().map(|path| ReportFile::new(path, printing, inputs));
        let file = file.transpose().map_err(|error| fatal(words, &error.into()))?;
        Ok(Self { stdout: BufWriter::new(io::stdout().lock()), file, is_data, words })
    }

    pub fn is_data(&self) -> bool {
        self.is_data
    }

    /// Prints a part of the report.
    pub fn print(&mut self, text: &str) -> io::Result<()> {
        let Some(file) = &mut self.file else { return self.stdout.write_all(text.as_bytes()) };
        file.append(text)
            .map_err(|error| fatal(self.words, &FileError::Write(file.path.clone(), error).into()))
    }

    /// Prints the line that sums a run up. It stays out of data.
    pub fn sum_up(&mut self, summary: &str) -> io::Result<()> {
        if !self.is_data {
            return self.print(&format!("{summary}\n"));
        }
        self.flush()?;
        let _ = writeln!(io::stderr(), "{summary}");
        Ok(())
    }

    /// Tells the user of a file that was saved. That is no part of a report in a file.
    pub fn wrote(&mut self, path: &Path) -> io::Result<()> {
        let message = say!(self.words, "wrote", path = path.display().to_string());
        let result = if self.is_data { Ok(()) } else { writeln!(self.stdout, "{}", harmless(&message)) };
        self.unless_in_file(result)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let result = self.stdout.flush();
        self.unless_in_file(result)
    }

    /// A report in a file goes on when the terminal is gone.
    fn unless_in_file(&self, result: io::Result<()>) -> io::Result<()> {
        if self.file.is_some() { Ok(()) } else { result }
    }

    /// Leaves the report's file as it is, since there is no result to take its place.
    pub fn write_no_file(&mut self) {
        if let Some(file) = self.file.take() {
            complain(&say!(self.words, "not-written", path = file.path.display().to_string()));
        }
    }

    /// Saves the report, if it goes to a file. `exit` is how the command has ended so far.
    pub fn finish(mut self, exit: Exit) -> io::Result<Exit> {
        self.flush()?;
        let Some(mut file) = self.file.take() else { return Ok(exit) };
        let shown = file.path.display().to_string();
        if file.is_empty && exit >= Exit::BadInput {
            complain(&say!(self.words, "not-written", path = shown));
            return Ok(exit);
        }
        // The old file may say more than a run that was cut short, and this run's results must not be lost either.
        if exit == Exit::Interrupted && file.path.is_file() {
            file.path = free_name_beside(&file.path);
            file.force = false;
            complain(&say!(
                self.words,
                "kept-old-beside",
                path = shown,
                other = file.path.display().to_string()
            ));
        }
        if let Err(error) = file.save() {
            complain(&self.words.error(&Error::from(FileError::of_writing(file.path.clone(), error))));
            // Printing is the only way that is left to keep the results.
            io::copy(file.read_from(BYTE_ORDER_MARK.len())?, &mut self.stdout)?;
            self.stdout.flush()?;
            return Ok(exit.max(Exit::Failure));
        }
        let _ = self.wrote(&file.path).and_then(|()| self.flush());
        Ok(exit)
    }
}

impl ReportFile {
    fn new(path: &Path, printing: &Printing, inputs: &InputFiles) -> Result<Self, FileError> {
        if inputs.contains(path) {
            return Err(FileError::IsInput(path.into()));
        } else if path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(FileError::IsFolder(path.into()));
        } else if path.exists() && !printing.force {
            return Err(FileError::Exists(path.into()));
        }
        let spool = replace::scratch_for(path).and_then(|mut file| {
            file.write_all(BYTE_ORDER_MARK.as_bytes())?;
            Ok(BufWriter::new(file))
        });
        Ok(Self {
            path: path.into(),
            force: printing.force,
            is_json: printing.json,
            spool: spool.map_err(|error| FileError::Write(path.into(), error))?,
            is_empty: true,
            is_ascii: true,
        })
    }

    fn append(&mut self, text: &str) -> io::Result<()> {
        let text = match self.is_json {
            true => ascii_json(text),
            false => text.replace('\n', if cfg!(windows) { "\r\n" } else { "\n" }),
        };
        self.is_empty &= text.is_empty();
        self.is_ascii &= text.is_ascii();
        self.spool.write_all(text.as_bytes())
    }

    fn read_from(&mut self, offset: usize) -> io::Result<&mut File> {
        self.spool.seek(SeekFrom::Start(offset as u64))?;
        Ok(self.spool.get_mut())
    }

    fn save(&mut self) -> io::Result<()> {
        let (path, force) = (self.path.clone(), self.force);
        // ASCII is the same in every code page, so it needs no mark.
        replace::write(&path, self.read_from(if self.is_ascii { BYTE_ORDER_MARK.len() } else { 0 })?, force)
    }
}

/// The same JSON with `\u` escapes for all but ASCII, since JSON may not have a byte order mark.
fn ascii_json(json: &str) -> String {
    let mut ascii = String::with_capacity(json.len());
    for unit in json.encode_utf16() {
        match u8::try_from(unit).ok().filter(u8::is_ascii) {
            Some(byte) => ascii.push(byte.into()),
            None => ascii += &format!("\\u{unit:04x}"),
        }
    }
    ascii
}

/// The first of `report~2.txt`, `report~3.txt` and so on that is not taken.
fn free_name_beside(path: &Path) -> PathBuf {
    let numbered = |copy: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("~{copy}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    (2..).map(numbered).find(|other| other.symlink_metadata().is_err()).unwrap_or_default()
}
