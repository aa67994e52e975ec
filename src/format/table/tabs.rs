//! Quotes in a table of tab-separated cells. Most programs write them as they are; spreadsheets put
//! quotes round a cell only if it holds a quote, a comma, a tab or a line break.

use super::entry::has_board;

/// Whether a cell has an opening quote, and the closing one is still to come.
pub(super) fn is_open(cell: &str) -> bool {
    cell.starts_with('"') && cell.matches('"').count() % 2 == 1
}

/// Whether the `next` line's cells go on from an open cell, and are no row of their own.
pub(super) fn goes_on(next: &[String]) -> bool {
    let closes = next.first().is_some_and(|cell| cell.ends_with('"') && cell.matches('"').count() % 2 == 1);
    closes || next.len() == 1 && !has_board(&next[0])
}

/// Joins up the cells that were split at a tab within quotes, while there are more than `columns`.
pub(super) fn rejoin(cells: &mut Vec<String>, columns: usize) {
    while cells.len() > columns
        && let Some(open) = cells[..cells.len() - 1].iter().position(|cell| is_open(cell))
    {
        let next = cells.remove(open + 1);
        cells[open] += &format!("\t{next}");
    }
}

/// The text of a cell. With `quotes_all`, every cell of the table is in quotes.
pub(super) fn unquoted(cell: &str, quotes_all: bool) -> String {
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let was_quoted = |inner: &&str| {
        !inner.replace("\"\"", "").contains('"') && (quotes_all || inner.contains(['"', ',', '\t', '\n']))
    };
    inner.filter(was_quoted).map_or_else(|| cell.to_owned(), |inner| inner.replace("\"\"", "\""))
}
