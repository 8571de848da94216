//! A crowd leaves a hall by its nearest doors. One search steers everybody.

use ignatius::{Error, FieldRequest, Flow, Position, TextMap, text_map, workspace};

const HALL: TextMap = text_map!(
    "G....X......
     .XXX.X.XXXX.
     ...X...X.X..
     .X.555.XXX.G"
);

fn main() -> Result<(), Error> {
    let mut workspace = <workspace!(rows: 4, cols: 12)>::new();
    let field = workspace.search_field(&HALL.map, &FieldRequest::new(HALL.goals))?;

    for (row, col) in [(3, 2), (2, 5), (0, 8), (2, 8)] {
        let start = Position::new(row, col);
        let (mut agent, mut moves) = (start, 0);
        while let Flow::Move { cell, .. } = field.flow(agent) {
            (agent, moves) = (cell, moves + 1);
        }
        match field.flow(agent) {
            Flow::Arrived => println!("{start} leaves by {agent} after {moves} moves"),
            _ => println!("{start} is shut in"),
        }
    }
    Ok(())
}
