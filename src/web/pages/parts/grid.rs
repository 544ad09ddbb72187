//! A table that the reader can sort and filter. A script does it at once, from the same ranks.

use askama::Template;
use askama::filters::HtmlSafe;

use super::page_query::MOST_CHARS;
use super::{AnswerForm, PageQuery, Roster};
use crate::engine::{Column, Prose, Table, fold};

/// A shorter table needs no filter.
const FEWEST_TO_FILTER: usize = 9;
/// As much as a phone can show in columns.
const WIDEST_ROW_CHARS: usize = 70;

#[derive(Template)]
#[template(path = "parts/grid.html")]
pub struct Grid<'a> {
    pub roster: Roster<'a>,
    pub id: String,
    pub title: String,
    /// The address of the page that it is on.
    pub page: &'a str,
    pub page_query: PageQuery,
    pub table: Table,
    /// One for each row, or none.
    pub forms: Vec<(String, AnswerForm<'a>)>,
}

impl HtmlSafe for Grid<'_> {}

struct GridRow<'a> {
    /// Its place in the table as the game gave it, which settles ties.
    index: usize,
    cells: &'a [Prose],
    form: Option<&'a (String, AnswerForm<'a>)>,
    /// Its place by each column. A blank has none, and comes last in either direction.
    ranks: Vec<Option<usize>>,
    note: &'a str,
    /// What a filter is matched with.
    words: String,
}

impl Grid<'_> {
    fn setting(&self, kind: &str) -> String {
        format!("{kind}.{}", self.id)
    }

    fn sought(&self) -> &str {
        self.page_query.get(&self.setting("find"))
    }

    fn has_filter(&self) -> bool {
        self.table.rows.len() >= FEWEST_TO_FILTER || !self.sought().is_empty()
    }

    /// Whether a narrow screen sets each row as a card.
    fn has_cards(&self) -> bool {
        let chars = |row: &Vec<Prose>| row.iter().map(|it| it.to_string().len()).sum::<usize>();
        !self.forms.is_empty()
            || self
                .table
                .rows
                .iter()
                .any(|row| chars(row) > WIDEST_ROW_CHARS)
    }

    fn is_hidden(&self, row: &GridRow) -> bool {
        let refused = row.form.is_some_and(|(_, form)| form.rejection().is_some());
        let mut sought = self.sought().split_whitespace();
        !refused && !sought.all(|word| row.words.contains(&fold(word)))
    }

    /// The column that is sorted by, and whether downwards. The setting is `2` or `-2`.
    fn order(&self) -> Option<(usize, bool)> {
        let setting = self.page_query.get(&self.setting("sort"));
        let column = setting.trim_start_matches('-').parse().ok()?;
        Some((column, setting.starts_with('-')))
    }

    fn direction(&self, column: usize) -> &'static str {
        match self.order() {
            Some((sorted, true)) if sorted == column => "descending",
            Some((sorted, false)) if sorted == column => "ascending",
            _ => "none",
        }
    }

    fn sorted_by(&self, column: usize) -> String {
        let sign = if self.order() == Some((column, false)) {
            "-"
        } else {
            ""
        };
        let page_query = self
            .page_query
            .with(&self.setting("sort"), &format!("{sign}{column}"));
        page_query.address(self.page, &self.id)
    }

    fn rows(&self) -> Vec<GridRow<'_>> {
        let Table { columns, rows } = &self.table;
        let ranks: Vec<_> = (columns.iter().enumerate())
            .map(|(at, column)| ranks(column, rows.iter().map(|row| row.get(at))))
            .collect();
        let row = |(index, cells): (usize, &'_ Vec<Prose>)| {
            let words: Vec<_> = cells.iter().map(|cell| fold(&cell.to_string())).collect();
            let form = self.forms.get(index);
            let note = form
                .and_then(|(_, form)| form.answer.note.as_deref())
                .unwrap_or_default();
            GridRow {
                index,
                cells: &rows[index],
                form,
                note,
                ranks: ranks.iter().map(|column| column[index]).collect(),
                words: format!("{} {}", words.join(" "), fold(note)),
            }
        };
        let mut rows: Vec<_> = rows.iter().enumerate().map(row).collect();
        if let Some((column, downwards)) = self.order() {
            rows.sort_by_key(|row| match row.ranks.get(column).copied().flatten() {
                Some(rank) if downwards => (false, usize::MAX - rank),
                Some(rank) => (false, rank),
                None => (true, 0),
            });
        }
        rows
    }

    fn heading(&self, column: usize) -> &str {
        self.table.columns.get(column).map_or("", |it| &it.title)
    }

    fn class(&self, column: usize) -> &'static str {
        match self.table.columns.get(column) {
            Some(column) if column.numeric => "numeric",
            _ => "plain",
        }
    }
}

/// For each cell of a column, how many come before it.
fn ranks<'a>(
    column: &Column,
    cells: impl Iterator<Item = Option<&'a Prose>>,
) -> Vec<Option<usize>> {
    let key = |cell: Option<&Prose>| match cell?.to_string() {
        text if column.numeric => Some((figure_in(&text)?, String::new())),
        text => (!is_blank(&text)).then(|| (0.0, fold(&text))),
    };
    let keys: Vec<_> = cells.map(key).collect();
    let rank = |key: &(f64, String)| keys.iter().flatten().filter(|other| *other < key).count();
    keys.iter().map(|key| key.as_ref().map(rank)).collect()
}

pub fn is_blank(cell: &str) -> bool {
    !cell.contains(char::is_alphanumeric)
}

/// The number with which a cell opens, as in "12 crowns", "−3" or "×1½".
pub fn figure_in(cell: &str) -> Option<f64> {
    let cell = cell.trim_start_matches(['×', '+', ' ']).replace('−', "-");
    let end = cell.find(|c: char| !c.is_ascii_digit() && !"-.".contains(c));
    let (whole, rest) = cell.split_at(end.unwrap_or(cell.len()));
    match (whole.parse::<f64>(), rest.starts_with('½')) {
        (Ok(whole), true) => Some(whole + 0.5_f64.copysign(whole)),
        (Err(_), true) => Some(0.5),
        (whole, false) => whole.ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_ranked_by_value_and_a_blank_has_no_rank() {
        let cells = ["10", "×1½", "–", "−3", "9 crowns", "×½", "10"].map(Prose::from);
        let ranks = ranks(&Column::number(""), cells.iter().map(Some));
        assert_eq!(
            ranks,
            [Some(4), Some(2), None, Some(0), Some(3), Some(1), Some(4)]
        );
    }
}
