//! Saving results as KIF files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use kanju::{Branch, Extent, Hand, Report, Variation, Verdict, write_kif};

use super::Outcome;
use super::text::{leftover, terms};
use crate::defaults::status_name;

pub struct Destination {
    path: PathBuf,
    is_folder: bool,
    force: bool,
}

fn exists_already(path: &Path) -> String {
    format!("{} exists; --force replaces it", path.display())
}

impl Destination {
    /// Fails now, not after a long search, if the output plainly cannot go there.
    pub fn new(path: &Path, is_batch: bool, force: bool) -> io::Result<Self> {
        let is_folder = is_batch
            || path.is_dir()
            || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        if is_folder {
            std::fs::create_dir_all(path).map_err(|error| {
                io::Error::other(format!(
                    "--kif needs a folder for a batch; cannot use {}: {error}",
                    path.display()
                ))
            })?;
        } else if path.exists() && !force {
            return Err(io::Error::other(exists_already(path)));
        }
        Ok(Self { path: path.to_owned(), is_folder, force })
    }

    /// Writes the file for an outcome, if it has anything to show.
    pub fn write(&self, name: &Path, outcome: &Outcome) -> Option<Result<PathBuf, String>> {
        let (work, main) = (outcome.work()?, tree(outcome)?);
        let path =
            if self.is_folder { self.path.join(name).with_added_extension("kif") } else { self.path.clone() };
        let text = write_kif(&work.record.headers, work.problem.position(), &main).replace('\n', "\r\n");
        let bytes = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("kifu")) {
            format!("#KIF version=2.0 encoding=UTF-8\r\n{text}").into_bytes()
        } else {
            encoding_rs::SHIFT_JIS.encode(&text).0.into_owned()
        };
        Some(match self.save(&path, &bytes) {
            Ok(()) => Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(exists_already(&path)),
            Err(error) => Err(format!("cannot write {}: {error}", path.display())),
        })
    }

    /// The file appears whole or not at all.
    fn save(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        if self.force { file.persist(path) } else { file.persist_noclobber(path) }?;
        Ok(())
    }
}

fn ending(plies: usize, hand: Hand) -> String {
    format!("{plies}手詰{} mate in {plies}, {}", if hand.is_empty() { "" } else { " 駒余り" }, leftover(hand))
}

fn branch(variation: &Variation) -> Branch {
    let Variation { ply, line, leftover, variations, .. } = variation;
    let comment = format!("変化 variation: {}", ending(ply - 1 + line.len(), *leftover));
    Branch {
        ply: *ply,
        line: line.clone(),
        comments: vec![comment],
        branches: variations.iter().map(branch).collect(),
    }
}

fn tree(outcome: &Outcome) -> Option<Branch> {
    let solution = outcome.solution()?;
    let (report, (line, hand)) = (outcome.report(), outcome.main_line()?);
    let comment = match solution.verdict {
        Verdict::Mate if solution.extent == Extent::Unfinished && *line == solution.line => return None,
        Verdict::Mate if solution.proved || report.is_some() => ending(line.len(), hand),
        Verdict::Mate => format!("{}; best found, length not proved", ending(line.len(), hand)),
        Verdict::NoMate => "不詰 no mate".to_owned(),
        Verdict::Unknown => return None,
    };
    let mut main = Branch {
        ply: 1,
        line: line.to_vec(),
        comments: vec![comment],
        branches: solution.variations.iter().map(branch).collect(),
    };
    report.inspect(|report| annotate(&mut main, report));
    Some(main)
}

fn annotate(main: &mut Branch, report: &Report) {
    main.comments.push(format!("status: {}", status_name(report.status)));
    for finding in &report.findings {
        let comment = format!("{} {}", terms(finding), finding.note).trim_end().to_owned();
        main.comments.push(format!("ply {}: {comment}", finding.ply));
        // A line that starts as the main line does branches where it first differs.
        let shared = finding
            .line
            .iter()
            .zip(main.line.iter().skip(finding.ply - 1))
            .take_while(|(own, main)| own == main)
            .count();
        let (ply, line) = (finding.ply + shared, &finding.line[shared..]);
        match main.branches.iter_mut().find(|known| known.ply == ply && known.line.first() == line.first()) {
            Some(known) => known.comments.insert(0, comment),
            None => main.branches.push(Branch {
                ply,
                line: line.to_vec(),
                comments: vec![comment],
                branches: Vec::new(),
            }),
        }
    }
    main.comments.extend(report.open.iter().map(|(ply, mv)| format!("ply {ply}: {mv} is still open")));
}
