//! A diagram as lines of text, for a fixed-width font.

use crate::engine::drawing::diagram::{Cell, Diagram, ObstacleKind};

const CELL_CHARS: usize = 3;

/// A piece of a line, with the colour of the side that it stands for.
pub struct Run<'a> {
    pub text: String,
    pub colour: Option<&'a str>,
}

/// The top row first. No line is blank, so a long post is never cut inside a diagram.
pub fn lines(diagram: &Diagram) -> Vec<Vec<Run<'_>>> {
    let plain = |text| Run { text, colour: None };
    let mut lines = Vec::new();
    for row in (1..=diagram.rows).rev() {
        if let Some(obstacle) = diagram.obstacle.filter(|it| it.above_row == row) {
            let width = usize::from(diagram.files) * CELL_CHARS;
            let line = sign(obstacle.kind).0.repeat(width.saturating_sub(2));
            lines.push(vec![plain(format!("   {line}"))]);
        }
        let cells = diagram.cells(row).map(|cell| run(diagram, cell));
        lines.push(
            [plain(format!("{row}  "))]
                .into_iter()
                .chain(cells)
                .collect(),
        );
    }
    let files = diagram.file_letters().map(|file| format!("  {file}"));
    lines.push(vec![plain(format!(" {}", String::from_iter(files)))]);
    lines
}

pub fn text(diagram: &Diagram) -> String {
    let lines = lines(diagram).into_iter().map(|runs| {
        let line = String::from_iter(runs.into_iter().map(|run| run.text));
        line.trim_end().to_owned()
    });
    Vec::from_iter(lines).join("\n")
}

/// How to read diagrams of one field.
pub fn key(diagrams: &[&Diagram]) -> Option<String> {
    let first = diagrams.first()?;
    let sides = [("Capitals", &first.bottom), ("Small letters", &first.top)].into_iter();
    let sides = sides.filter(|(_, party)| !party.counters.is_empty());
    let sides = String::from_iter(sides.map(|(case, party)| format!("{case}: {}. ", party.name)));
    let obstacle = first.obstacle.map(|it| sign(it.kind));
    let fell = diagrams.iter().any(|it| !it.fallen.is_empty());
    let signs = [
        obstacle,
        (!first.forests.is_empty()).then_some(("^", "forest")),
        fell.then_some(("x", "a unit fell here")),
    ];
    let signs = (signs.into_iter().flatten()).map(|(sign, meaning)| format!(", {sign} {meaning}"));
    Some(format!("{sides}{}{}.", first.key, String::from_iter(signs)))
}

fn run<'a>(diagram: &'a Diagram, cell: Cell) -> Run<'a> {
    let (text, party) = match cell {
        Cell::Bottom(counter) => (counter.label.clone(), Some(&diagram.bottom)),
        Cell::Top(counter) => (counter.label.to_lowercase(), Some(&diagram.top)),
        Cell::Fallen => ("x".to_owned(), None),
        Cell::Forest => ("^".to_owned(), None),
        Cell::Empty => (".".to_owned(), None),
    };
    Run {
        text: format!("{text:CELL_CHARS$}"),
        colour: party.map(|it| it.colour.as_str()),
    }
}

fn sign(kind: ObstacleKind) -> (&'static str, &'static str) {
    match kind {
        ObstacleKind::River => ("~", "water"),
        ObstacleKind::Slope => ("/", "slope"),
        ObstacleKind::Wall => ("=", "wall"),
    }
}
