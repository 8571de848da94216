//! A game that gives its path finder a little time in each frame, so that even a goal that cannot
//! be reached never stalls the picture.

use core::task::Poll;
use ignatius::{Error, FnMap, Position, Reading, Request, Size, WALL, Workspace100x100};

const WORK_PER_FRAME: u32 = 2000;

fn main() -> Result<(), Error> {
    let treasure = Position::new(80, 70);
    let moat = FnMap::new(Size::new(100, 100), |cell| {
        if cell.manhattan(treasure) == 6 {
            WALL
        } else {
            1
        }
    });
    let mut hero = Position::new(3, 3);
    let request = Request::new(hero, treasure).nearest(true);

    let mut workspace = Workspace100x100::new();
    workspace.begin(&moat, &request)?;
    let mut is_thinking = true;
    for frame in 1.. {
        if is_thinking {
            if let Poll::Ready(outcome) = workspace.advance(&moat, &request, WORK_PER_FRAME)? {
                println!("frame {frame}: {outcome:?}");
                is_thinking = false;
            }
        } else {
            match workspace.read(&moat, &request, WORK_PER_FRAME)? {
                Reading::Step(step) => hero = step.cell,
                Reading::Done => {
                    println!("frame {frame}: the hero stops at {hero}");
                    break;
                }
                _ => {}
            }
        }
        // Input and drawing go here.
    }
    Ok(())
}
