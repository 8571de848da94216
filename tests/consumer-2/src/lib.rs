//! Names each public item that tests/consumer does not, with its types. It must keep compiling
//! unchanged; c/consumer.c does the same for the C header.

#![no_std]

use core::fmt::Debug;
use core::iter::FusedIterator;
use core::task::Poll;
use ignatius::{
    BitMap, Budget, ByteMapMut, Diagonal, Direction, Error, Field, FieldRequest, Lent, Map, Maze,
    PackedMapMut, Position, Reading, RefillRecord, Request, Run, Size, Smoother, Step, Storage,
    Straightened, Straightener, TextMap, Workspace, bit_map, bit_map_words, maze_bytes,
    queue_words, workspace,
};

pub const CELL: Position = Position::new(0, 0);
pub const SIZE: Size = Size::new(1, 2);

pub const DIRECTIONS: ([Direction; 8], [Direction; 4]) = (Direction::ALL, Direction::STRAIGHT);
pub const DIAGONALS: [Direction; 4] = [
    Direction::UpLeft.opposite(),
    Direction::UpRight.turn_left(),
    Direction::DownLeft.turn_right(),
    Direction::DownRight,
];
pub const IS_DIAGONAL: bool = Direction::Up.is_diagonal();

pub const LENGTHS: Result<Diagonal, Error> = Diagonal::new(3_u8, 2_u8);
pub const RATIO: [u8; 2] = [Diagonal::DEFAULT.diagonal(), Diagonal::DEFAULT.straight()];
pub const MAX_TURN_COST: u16 = Request::MAX_TURN_COST;
pub const EIGHT_WAYS: Request<'static> = Request::new(CELL, CELL)
    .diagonal(Diagonal::DEFAULT)
    .budget(Budget::new(9).reserve(1_u32))
    .occupied_start(true);
pub const TURNS: Request<'static> = Request::new(CELL, CELL).turns(3_u16, Some(Direction::Up));
pub const RANGE: FieldRequest<'static> = FieldRequest::outward(CELL)
    .limit(6_u32)
    .diagonal(Diagonal::DEFAULT)
    .occupied_start(true);
pub const STEP: Step = Step::new(CELL, Some(Direction::Up), 1_u64, Some(1_u32));

pub const SIZING: [usize; 3] = [queue_words(2_usize), maze_bytes(SIZE), bit_map_words(SIZE)];
const SIDE: usize = 3;
pub type AnyOrder = workspace!(refills: 1, cols: SIDE, queue: SIDE, rows: SIZE.rows);
pub static STATE: (AnyOrder, Straightener, Smoother) =
    (AnyOrder::new(), Straightener::new(), Smoother::new());

pub const BYTES: Result<ByteMapMut<[u8; 2]>, Error> = ByteMapMut::new(SIZE, [1; 2]);
pub const PACKED: Result<PackedMapMut<[u8; 1]>, Error> = PackedMapMut::new(SIZE, [0x11]);
pub const MAZE: Result<Maze<[u8; 1]>, Error> = Maze::new(SIZE, [0]);
pub const MAZE_IN_FLASH: Result<Maze<&[u8]>, Error> = Maze::view(SIZE, &[0]);
const WORDS: usize = bit_map_words(SIZE);
pub const BITS: Result<BitMap<[u32; WORDS]>, Error> = BitMap::new(SIZE, [0; WORDS]);
pub const BITS_IN_FLASH: Result<BitMap<&[u32]>, Error> = BitMap::view(SIZE, &[0; WORDS]);
pub const BITS_FROM_TEXT: TextMap<'static, BitMap<&[u32]>> = bit_map!("S#\n.G");

pub struct Ledge;

impl Map for Ledge {
    fn size(&self) -> Size {
        SIZE
    }

    fn cost(&self, _cell: Position) -> u8 {
        1
    }

    fn is_barred(&self, _cell: Position, direction: Direction) -> bool {
        direction == Direction::Left
    }
}

pub fn write(bytes: &mut [u8], words: &mut [u32]) -> Result<(), Error> {
    let mut map: ByteMapMut<&mut [u8]> = ByteMapMut::lend(SIZE, bytes)?;
    let () = map.set(CELL, 9_u8)?;
    is::<(&[u8], &dyn Map)>((map.as_bytes(), &map));

    let mut map: PackedMapMut<&mut [u8]> = PackedMapMut::lend(SIZE, bytes)?;
    let () = map.set(CELL, 9_u8)?;
    is::<(&[u8], &dyn Map)>((map.as_bytes(), &map));

    let mut maze: Maze<&mut [u8]> = Maze::lend(SIZE, bytes)?;
    let () = maze.set(CELL, Direction::Right, true)?;
    is::<(&[u8], &dyn Map)>((maze.as_bytes(), &maze));

    let mut map: BitMap<&mut [u32]> = BitMap::lend(SIZE, words)?;
    let () = map.set(CELL, true)?;
    is::<(&[u32], &dyn Map)>((map.as_words(), &map));
    Ok(())
}

pub fn lend<'a>(
    marks: &'a mut [u8],
    queue: &'a mut [u16],
    refills: &'a mut [RefillRecord],
) -> Result<Workspace<Lent<'a>>, Error> {
    Workspace::lend_slices(marks, queue, refills)
}

pub fn shape<S: Storage, M: Map>(
    workspace: &mut Workspace<S>,
    map: &M,
    request: &Request,
) -> Result<(), Error> {
    fused::<Step>(workspace.route(map, request).straightened());
    fused::<Step>(workspace.route(map, request).waypoints());
    fused::<Step>(workspace.route(map, request).straightened().waypoints());
    let steps: Straightened<'_, &M, _> = Straightened::new(map, request, [Ok(STEP)]);
    fused::<Run>(steps.runs());

    let (mut straightener, mut smoother) = (Straightener::new(), Smoother::new());
    let mut source = |allowance: u32| workspace.read(map, request, allowance);
    let _: Reading = straightener.read(map, request, 1_u32, &mut source)?;
    let _: Poll<Option<Run>> = straightener.read_run(map, request, 1_u32, &mut source)?;
    let _: Reading = smoother.read(map, request, 1_u32, &mut source)?;
    is::<[bool; 3]>([
        straightener.holds(map, request),
        smoother.holds(map),
        workspace.route_holds(map, request)?,
    ]);
    Ok(())
}

pub fn price(field: Field<'_>, map: &impl Map) {
    is::<Option<u64>>(field.cost(map, CELL));
    field.cells(map).for_each(is::<(Position, u64)>);
}

pub fn take_apart(run: Run, error: Error) {
    is::<(Direction, u16, Step)>((run.direction, run.count, run.end));
    match error {
        Error::ReserveAboveCapacity {
            reserve, capacity, ..
        } => is::<[u32; 2]>([reserve, capacity]),
        Error::BadDiagonal {
            diagonal, straight, ..
        } => is::<[u8; 2]>([diagonal, straight]),
        Error::TurnCostTooHigh { cost, limit, .. } => is::<[u16; 2]>([cost, limit]),
        Error::CostTooHigh { cost, limit, .. } => is::<[u8; 2]>([cost, limit]),
        Error::QueueTooShort { words, least, .. } => is::<[usize; 2]>([words, least]),
        Error::DiagonalHeading | Error::DiagonalWall => {}
        Error::TurnsWithDiagonals | Error::TurnsWithBudget => {}
        _ => {}
    }
}

fn is<T>(_: T) {}

fn fused<T>(_: impl FusedIterator<Item = Result<T, Error>>) {}

const fn values<T: Copy + Debug + Eq + Send + Sync>() {}
const fn memory<T: Default + Debug + Send + Sync>() {}
const fn shared<T: Debug + Send + Sync>() {}

const _: () = {
    values::<(Diagonal, Run, Maze<&[u8]>, BitMap<&[u32]>)>();
    memory::<(Straightener, Smoother)>();
    shared::<(ByteMapMut<[u8; 2]>, PackedMapMut<[u8; 1]>, FieldRequest)>();
};
