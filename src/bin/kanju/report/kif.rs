//! A sheet as a KIF, with its lines as commented branches.

use kanju::format::{Branch, write_kif};
use kanju::{Move, Position};

use super::sheet::{Entry, Role, Sheet};
use super::words::say;

pub fn text(sheet: &Sheet) -> String {
    let main = sheet.entries().find(|entry| entry.role == Role::Main);
    let mut root = Branch { ply: 1, line: main.map(Entry::path).unwrap_or_default(), ..Branch::default() };
    root.comments.push(sheet.headline.clone());
    for entry in sheet.entries() {
        let comment = |middle: &str| {
            let label = match entry.label.is_empty() || middle.is_empty() && entry.ending.is_empty() {
                true => entry.label.clone(),
                false => entry.label.clone() + &say!(sheet.words, "colon"),
            };
            [&label, middle, &entry.ending]
                .into_iter()
                .filter(|it| !it.is_empty())
                .collect::<Vec<_>>()
                .join(" ")
        };
        match entry.role {
            Role::Remark => root.comments.push(comment(&sheet.written(entry).join(" "))),
            Role::Branch => {}
            _ => root.comments.extend(Some(comment("")).filter(|it| !it.is_empty())),
        }
        if !matches!(entry.role, Role::Main | Role::Remark) {
            graft(&mut root, &entry.path(), entry.before.len() + 1, comment(""));
        }
    }
    of_tree(&sheet.headers, &sheet.start, &root)
}

/// The text has CR LF, as the programs that read it expect.
pub fn of_tree(headers: &[(String, String)], start: &Position, main: &Branch) -> String {
    write_kif(headers, start, main).replace('\n', "\r\n")
}

/// A text with the line that says that it is in UTF-8.
pub fn utf8(text: &str) -> String {
    format!("#KIF version=2.0 encoding=UTF-8\r\n{text}")
}

/// Hangs `path` on the tree where it leaves the lines that are there. Its own moves begin at `ply`.
fn graft(branch: &mut Branch, path: &[Move], ply: usize, comment: String) {
    let rest = &path[branch.ply - 1..];
    let shared = rest.iter().zip(&branch.line).take_while(|(own, other)| own == other).count();
    let fork = branch.ply + shared;
    let line = &rest[shared..];
    if line.is_empty() {
        branch.comments.extend((branch.ply == ply && !branch.comments.contains(&comment)).then_some(comment));
    } else if let Some(next) = branch.branches.iter_mut().find(|it| it.ply == fork && it.line[0] == line[0]) {
        graft(next, path, ply, comment);
    } else if shared == branch.line.len() && branch.ply > 1 {
        // A branch needs a move to replace, so a line that only goes on becomes part of this one.
        branch.line.extend(line);
        branch.comments.push(comment);
    } else if branch.line.is_empty() {
        branch.line.extend(line);
    } else {
        branch.branches.push(Branch {
            ply: fork,
            line: line.to_vec(),
            comments: vec![comment],
            branches: Vec::new(),
        });
    }
}
