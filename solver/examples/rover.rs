//! A rover takes samples on ground that it has never seen. It marks what it senses, searches again
//! only when its route is spoilt, and leaves a sample out if it could not get home from there.

use ignatius::{
    Budget, ByteMapMut, Direction, Error, FieldRequest, Map, Position, Reading, Request, Size,
    Straightener, TextMap, text_map, workspace,
};

/// `S` is home, each `G` a sample, `R` a sunny spot that fills the battery, and digits are sand.
const GROUND: TextMap = text_map!(
    "S...X....33.......X.....
     ....X..X.33..XXX..X.....
     .......X.....RX.........
     .XXX...XG.....X..G..XX..
     ..G....X....22X.....X..G"
);
const SIZE: Size = Size::new(5, 24);
const HOME: Position = GROUND.start.unwrap();
const CAPACITY: u32 = 50;
/// Kept on top of the way home, which may hold rocks that the rover has not seen.
const SPARE: u32 = 8;

struct Rover {
    cell: Position,
    charge: u32,
    map: ByteMapMut<[u8; SIZE.cells() as usize]>,
    workspace: workspace!(rows: SIZE.rows, cols: SIZE.cols, refills: 1),
}

impl Rover {
    fn sense(&mut self) -> Result<(), Error> {
        let around = Direction::ALL.map(|way| self.cell.step(way));
        let mut seen = around
            .into_iter()
            .flatten()
            .filter(|&cell| SIZE.contains(cell));
        seen.try_for_each(|cell| self.map.set(cell, GROUND.map.cost(cell)))
    }

    /// The charge to keep at `goal`, as far as the rover knows the ground.
    fn reserve(&mut self, goal: Position) -> Result<u32, Error> {
        let to_home = FieldRequest::new(&[HOME]).limit(CAPACITY - SPARE);
        let field = self.workspace.search_field(&self.map, &to_home)?;
        Ok(match field.cost(&self.map, goal) {
            Some(0) => 0,
            Some(cost) => cost as u32 + SPARE,
            None => CAPACITY,
        })
    }

    /// Whether it got there.
    fn drive_to(&mut self, goal: Position) -> Result<bool, Error> {
        loop {
            let battery = Budget::new(CAPACITY)
                .charge(self.charge)
                .refills(GROUND.refills);
            let request =
                &Request::new(self.cell, goal).budget(battery.reserve(self.reserve(goal)?));
            if self.workspace.search(&self.map, request)?.cost().is_none() {
                return Ok(false);
            }
            let mut route = Straightener::new();
            while route.holds(&self.map, request)
                && self.workspace.route_holds(&self.map, request)?
            {
                let found = |allowance| self.workspace.read(&self.map, request, allowance);
                match route.read(&self.map, request, 1000, found)? {
                    Reading::Step(step) => {
                        (self.cell, self.charge) = (step.cell, step.charge.unwrap_or(0))
                    }
                    Reading::Done => return Ok(true),
                    _ => continue,
                }
                self.sense()?;
            }
            println!("  at {} the route is spoilt", self.cell);
        }
    }
}

fn main() -> Result<(), Error> {
    let mut rover = Rover {
        cell: HOME,
        charge: CAPACITY,
        // Unseen ground counts as easy.
        map: ByteMapMut::new(SIZE, [1; _])?,
        workspace: Default::default(),
    };
    let mut samples = 0;
    for &goal in GROUND.goals {
        let arrived = rover.drive_to(goal)?;
        println!("{goal}: {}", if arrived { "sampled" } else { "too far" });
        samples += u32::from(arrived);
    }
    assert!(rover.drive_to(HOME)?);
    println!(
        "home with {samples} samples and a charge of {}",
        rover.charge
    );
    assert_eq!(samples, 3);
    Ok(())
}
