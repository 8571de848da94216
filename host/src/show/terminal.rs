//! The map with the route on it, in ASCII. Colour only adds emphasis: every meaning has a character of its own.

use std::io::{self, Write};

use ignatius::WALL;

use super::{Plan, moves, symbol};
use crate::map::grid::describe_size;
use crate::output::{note, results_take_colour};
use crate::read::Format;
use crate::solve::planner::Status;

/// Rows and columns where the output is not a terminal, and `LINES` and `COLUMNS` are not set.
const PAGE: (usize, usize) = (100, 100);

/// The parameters of an ANSI style.
type Style = &'static str;
const PLAIN: Style = "";
const FAINT: Style = "2";
const SOLID: Style = "37;100";
const ROUGH: Style = "33";
const ROUTE: Style = "1;36";
const START: Style = "1;30;42";
const GOAL: Style = "1;37;41";
const REFILL: Style = "1;37;45";

pub fn draw(
    out: &mut impl Write,
    plan: Plan<'_>,
    format: Format,
    has_picture: bool,
) -> io::Result<()> {
    let grid = plan.grid;
    let (lines, columns) = room();
    if usize::from(grid.size.rows) > lines || grid.cols() > columns {
        if !has_picture {
            out.flush()?;
            let size = describe_size(grid.size.rows, grid.size.cols);
            note(format_args!(
                "a map of {size} does not fit the terminal; --picture FILE draws it"
            ));
        }
        return Ok(());
    }
    // A text map keeps the digits that its author wrote, which are one less than the costs.
    let glyphs = glyphs(plan, u8::from(format == Format::Text));
    // Two characters side by side are about square.
    let wide = 2 * grid.cols() <= columns;
    let colour = results_take_colour();
    writeln!(out)?;
    for row in glyphs.chunks(grid.cols()) {
        let mut pen = Pen {
            text: String::new(),
            style: PLAIN,
            colour,
        };
        for &(glyph, style) in row {
            pen.put(glyph, style);
            match (wide, glyph) {
                (true, '#') => pen.put(glyph, style),
                (true, _) => pen.put(' ', style),
                (false, _) => {}
            }
        }
        pen.set(PLAIN);
        writeln!(out, "{}", pen.text.trim_end())?;
    }
    writeln!(out, "\n{}", legend(&glyphs, format))
}

fn room() -> (usize, usize) {
    let terminal = console::Term::stdout().size_checked();
    let (lines, columns) = terminal.map_or(PAGE, |(lines, columns)| (lines.into(), columns.into()));
    let setting = |name| {
        std::env::var(name)
            .ok()?
            .parse()
            .ok()
            .filter(|&value| value > 0)
    };
    (
        setting("LINES").unwrap_or(lines),
        setting("COLUMNS").unwrap_or(columns),
    )
}

fn glyphs(
    Plan {
        grid,
        query,
        answer,
    }: Plan<'_>,
    digit_offset: u8,
) -> Vec<(char, Style)> {
    let ground = |&cost: &u8| match cost {
        WALL => ('#', SOLID),
        1 => ('.', FAINT),
        _ => (
            char::from_digit((cost - digit_offset).into(), 10).unwrap_or('+'),
            ROUGH,
        ),
    };
    let mut glyphs: Vec<_> = grid.costs.iter().map(ground).collect();
    for (cell, direction) in moves(&answer.path) {
        let glyph = &mut glyphs[grid.index(cell)];
        let again = glyph.1 == ROUTE;
        *glyph = (
            if again {
                '*'
            } else {
                symbol(direction, ['^', 'v', '<', '>'])
            },
            ROUTE,
        );
    }
    let stop = answer
        .path
        .last()
        .filter(|_| answer.status != Status::Found);
    let markers = (query.refills().iter().map(|&cell| (cell, 'R', REFILL)))
        .chain(query.goals.iter().map(|&cell| (cell, 'G', GOAL)))
        .chain(stop.map(|step| (step.cell, 'N', ROUTE)))
        .chain([(query.start, 'S', START)]);
    for (cell, glyph, style) in markers {
        glyphs[grid.index(cell)] = (glyph, style);
    }
    glyphs
}

/// Explains only what the drawing holds.
fn legend(glyphs: &[(char, Style)], format: Format) -> String {
    let digits = if format == Format::Text {
        "digit n costs 1+n"
    } else {
        "2-9 cost"
    };
    let entries = [
        ("S", "S start"),
        ("G", "G goal"),
        ("N", "N nearest"),
        ("R", "R refill"),
        ("^v<>", "^v<> route"),
        ("*", "* passed again"),
        ("#", "# wall"),
        ("123456789", digits),
        ("+", "+ costs 10 or more"),
    ];
    let present = entries
        .iter()
        .filter(|(set, _)| glyphs.iter().any(|(glyph, _)| set.contains(*glyph)));
    present
        .map(|(_, entry)| *entry)
        .collect::<Vec<_>>()
        .join("  ")
}

/// Builds a line, with an escape sequence only where the style changes.
struct Pen {
    text: String,
    style: Style,
    colour: bool,
}

impl Pen {
    fn set(&mut self, style: Style) {
        if self.colour && style != self.style {
            let separator = if style == PLAIN { "" } else { ";" };
            self.text.extend(["\x1b[0", separator, style, "m"]);
            self.style = style;
        }
    }

    fn put(&mut self, glyph: char, style: Style) {
        self.set(style);
        self.text.push(glyph);
    }
}
