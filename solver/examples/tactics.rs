//! One turn of a tactics game. The knight sees how far it can move, and jumps down a ledge to
//! attack an orc. Then one search steers all the orcs towards it.

use ignatius::{
    Direction, Error, FieldRequest, Flow, Map, Position, Request, Size, TextMap, WALL, text_map,
    workspace,
};

/// A `1` is forest, which costs one more than a plain tile.
const GROUND: TextMap = text_map!(
    "..1..X..
     ..11....
     ........
     ..X.....
     ........"
);
const MOVES: u32 = 4;

/// The ground, with units on these tiles.
struct Occupied<'a>(&'a [Position]);

impl Map for Occupied<'_> {
    fn size(&self) -> Size {
        GROUND.map.size()
    }

    fn cost(&self, cell: Position) -> u8 {
        if self.0.contains(&cell) {
            WALL
        } else {
            GROUND.map.cost(cell)
        }
    }

    /// A ledge lies above row 2. Units can jump down it, but climb it only in the last column.
    fn is_barred(&self, cell: Position, direction: Direction) -> bool {
        direction == Direction::Up && cell.row == 2 && cell.col != 7
    }
}

fn main() -> Result<(), Error> {
    let mut workspace = <workspace!(rows: 5, cols: 8)>::new();
    let mut units = [(0, 1), (2, 3), (4, 7)].map(|(row, col)| Position::new(row, col));
    let ([mut knight, orc, _], board) = (units, Occupied(&units));

    let range = FieldRequest::outward(knight)
        .occupied_start(true)
        .limit(MOVES);
    let mut tiles = [[' '; 8]; 5];
    for (cell, cost) in workspace.search_field(&board, &range)?.cells(&board) {
        tiles[usize::from(cell.row)][usize::from(cell.col)] = char::from(b'0' + cost as u8);
    }
    let tiles = tiles.map(String::from_iter);
    println!("{}", tiles.join("\n"));
    assert_eq!(
        tiles.each_ref().map(|row| row.trim_end()),
        ["10234", "213", "323", "43", " 4"]
    );

    // The orc's own tile cannot be entered, so the nearest route ends next to it.
    let attack = Request::new(knight, orc).occupied_start(true).nearest(true);
    assert_eq!(workspace.search(&board, &attack)?.cost(), Some(3));
    for step in workspace.route(&board, &attack) {
        knight = step?.cell;
    }
    println!("the knight moves to {knight}");
    assert_eq!(knight, Position::new(2, 2));
    units[0] = knight;

    // The field ignores the units, as they all move. An orc waits if its next tile is taken.
    let chase = workspace.search_field(&Occupied(&[]), &FieldRequest::new(&[knight]))?;
    for orc in 1..units.len() {
        if let Flow::Move { cell, .. } = chase.flow(units[orc])
            && !units.contains(&cell)
        {
            units[orc] = cell;
        }
    }
    assert_eq!(units.map(|unit| unit.manhattan(knight)), [0, 1, 6]);

    // From down here, the way back up is round by the last column.
    let retreat = Request::new(knight, Position::new(0, 1));
    assert_eq!(workspace.search(&Occupied(&[]), &retreat)?.cost(), Some(14));
    Ok(())
}
