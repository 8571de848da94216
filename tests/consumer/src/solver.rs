//! The solver's API.

use core::fmt::{self, Debug, Display};
use core::hash::Hash;
use core::iter::FusedIterator;
use core::task::Poll;
use ignatius::{
    Budget, ByteMap, Direction, Error, Field, FieldRequest, Flow, FnMap, Lent, Map, Obstacle,
    Order, Outcome, PackedMap, Position, Queue, Reading, RefillRecord, Request, Route, Size, Step,
    Storage, TextMap, TimerCell, TimerMap, TimerRoute, TimerWorkspace, WALL, Workspace,
    Workspace100x100, default_queue, mark_bytes, text_map, workspace, workspace_bytes,
    write_timeline,
};

pub const CELL: Position = Position { row: 0, col: 0 };
pub const SIZE: Size = Size { rows: 1, cols: 2 };
pub const GEOMETRY: (Position, u32, Option<Position>, Size, u32, bool) = (
    Position::new(0, 1),
    CELL.manhattan(CELL),
    CELL.step(Direction::Up),
    Size::new(1, 2),
    SIZE.cells(),
    SIZE.contains(CELL),
);
pub const LIMITS: (u32, u8, u8, u32) = (
    Size::MAX_CELLS,
    WALL,
    PackedMap::MAX_COST,
    TimerMap::CAPACITY,
);
pub const DIRECTIONS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];
pub const ORDERS: [Order; 3] = [Order::Auto, Order::Directed, Order::Undirected];
pub const OBSTACLES: [Obstacle; 2] = [Obstacle::Walls, Obstacle::Budget];
pub const TIMER_CELLS: [TimerCell; 5] = [
    TimerCell::Wall,
    TimerCell::Floor,
    TimerCell::Start,
    TimerCell::Exit,
    TimerCell::Reset,
];

pub const BYTES: Result<ByteMap<'static>, Error> = ByteMap::new(SIZE, &[1, 1]);
pub const PACKED: Result<PackedMap<'static>, Error> = PackedMap::new(SIZE, &[0x11]);
pub const CLOSURE: FnMap<fn(Position) -> u8> = FnMap::new(SIZE, |_| 1);
pub const MARKED: TextMap<'static> = text_map!("S.R\n#9G");
pub const MARKS: (PackedMap, Option<Position>, &[Position], &[Position]) =
    (MARKED.map, MARKED.start, MARKED.goals, MARKED.refills);

pub const BUDGET: Budget<'static> = Budget::new(3_u32).charge(2_u32).refills(MARKED.refills);
pub const FIELD: FieldRequest<'static> = FieldRequest::new(MARKED.goals);
pub const ONE: Request<'static> = Request::new(CELL, CELL);
pub const ANY: Request<'static> = Request::to_any(CELL, MARKED.goals)
    .budget(BUDGET)
    .nearest(true)
    .order(Order::Auto);

pub const SIZING: [usize; 3] = [
    mark_bytes(SIZE),
    default_queue(SIZE),
    workspace_bytes(SIZE, 2_usize, 0_usize),
];
pub type Plain = workspace!(rows: 2, cols: 3);
pub type Queued = workspace!(rows: 2, cols: 3, queue: 2);
pub type Refilled = workspace!(rows: 2, cols: 3, refills: 1);
pub type Both = workspace!(rows: 2, cols: 3, queue: 2, refills: 1,);
pub static OWNED: (Plain, Queued, Refilled, Both, Workspace100x100) = (
    Plain::new(),
    Queued::new(),
    Refilled::new(),
    Both::new(),
    Workspace100x100::new(),
);
pub static PARTS: (TimerWorkspace, Queue<2>, RefillRecord) =
    (TimerWorkspace::new(), Queue::new(), RefillRecord::new());

const _: () = assert!(size_of::<Workspace100x100>() <= 8192 && size_of::<TimerWorkspace>() <= 512);
const _: () = assert!(size_of::<workspace!(rows: 100, cols: 100, refills: 32)>() <= 8704);

pub struct OwnMap;

impl Map for OwnMap {
    fn size(&self) -> Size {
        SIZE
    }

    fn cost(&self, _cell: Position) -> u8 {
        1
    }
}

pub const fn bytes_of<'a>(bytes: &ByteMap<'a>, packed: &PackedMap<'a>) -> [&'a [u8]; 2] {
    [bytes.as_bytes(), packed.as_bytes()]
}

pub fn lend<'a>(
    marks: &'a mut [u8],
    queue: &'a mut Queue<9>,
    refills: &'a mut [RefillRecord],
) -> Workspace<Lent<'a>> {
    Workspace::lend(marks, queue, refills)
}

pub fn plan<S: Storage, M: Map>(
    workspace: &mut Workspace<S>,
    map: &M,
    request: &Request,
) -> Result<(), Error> {
    let _: (u32, usize) = (workspace.max_cells(), workspace.max_refills());
    let _: Outcome = workspace.search(map, request)?;
    let () = workspace.begin(map, request)?;
    let _: Poll<Outcome> = workspace.advance(map, request, 1_u32)?;
    let _: Reading = workspace.read(map, request, 1_u32)?;
    workspace.rewind();
    let route: Route<'_> = workspace.route(map, request);
    fused::<Result<Step, Error>>(route);

    let _: Field<'_> = workspace.search_field(map, &FieldRequest::new(&[CELL]))?;
    let () = workspace.begin_field(map, &FieldRequest::new(&[CELL]))?;
    let _: Poll<()> = workspace.advance_field(map, &FieldRequest::new(&[CELL]), 1_u32)?;
    let _: Flow = workspace.field()?.flow(CELL);
    Ok(())
}

pub fn plan_on_any(workspace: &mut Plain, map: &dyn Map) -> Result<(), Error> {
    plan(workspace, &map, &ONE)
}

pub fn escape(
    workspace: &mut TimerWorkspace,
    kind: impl FnMut(Position) -> TimerCell,
) -> Result<Outcome, Error> {
    let map = TimerMap::new(SIZE, kind)?;
    let route: TimerRoute<'_> = workspace.route(&map);
    fused::<Step>(route);
    Ok(workspace.search(&map))
}

pub fn print(out: &mut impl fmt::Write, map: &impl Map, outcome: Outcome) -> fmt::Result {
    let cost: Option<u64> = outcome.cost();
    write_timeline(out, map, cost, [CELL])
}

pub fn take_apart(outcome: Outcome, reading: Reading, flow: Flow, error: Error) {
    match outcome {
        Outcome::Found { cost, .. } => is::<u64>(cost),
        Outcome::Nearest {
            cost,
            cell,
            obstacle,
            ..
        } => is::<(u64, Position, Obstacle)>((cost, cell, obstacle)),
        Outcome::NoRoute | Outcome::OutOfBudget => {}
        _ => {}
    }
    match reading {
        Reading::Step(Step {
            cell,
            direction,
            cost,
            charge,
            ..
        }) => {
            is::<(Position, Option<Direction>, u64, Option<u32>)>((cell, direction, cost, charge))
        }
        Reading::Pending | Reading::Done => {}
        _ => {}
    }
    match flow {
        Flow::Move {
            direction, cell, ..
        } => is::<(Direction, Position)>((direction, cell)),
        Flow::Arrived | Flow::NoRoute => {}
        _ => {}
    }
    match error {
        Error::OffMap { cell, .. } | Error::StartOnWall { cell, .. } => is::<Position>(cell),
        Error::ChargeAboveCapacity {
            charge, capacity, ..
        } => is::<[u32; 2]>([charge, capacity]),
        Error::MapTooLarge { cells, limit, .. } => is::<[u32; 2]>([cells, limit]),
        Error::TooManyRefills { refills, limit, .. } => is::<[usize; 2]>([refills, limit]),
        Error::WrongLength {
            expected, found, ..
        } => is::<[usize; 2]>([expected, found]),
        Error::SideTooLong { side, limit, .. } => is::<[u16; 2]>([side, limit]),
        Error::NotOneStart { found, .. } => is::<u32>(found),
        Error::NoGoal | Error::MapChanged | Error::RequestChanged | Error::NotReady => {}
        _ => {}
    }
}

fn is<T>(_: T) {}

fn fused<T>(_: impl FusedIterator<Item = T> + Debug) {}

const fn values<T: Copy + Debug + Eq + Send + Sync>() {}
const fn copies<T: Copy + Debug + Send + Sync>() {}
const fn keys<T: Hash + Eq>() {}
const fn places<T: Default + Display + Ord>() {}
const fn memory<T: Default + Debug + Send + Sync>() {}
const fn shown<T: Display + Default>() {}
const fn errors<T: core::error::Error + 'static>() {}
const fn maps<A: Map, B: Map, C: Map>() {}

const _: () = {
    values::<(
        Position,
        Size,
        Direction,
        Order,
        Outcome,
        Obstacle,
        Step,
        Reading,
        Flow,
        Error,
    )>();
    values::<(ByteMap, PackedMap, TextMap, TimerCell, TimerMap)>();
    copies::<(
        Request,
        Budget,
        Field,
        RefillRecord,
        FnMap<fn(Position) -> u8>,
    )>();
    keys::<(Position, Size, Direction)>();
    places::<Position>();
    shown::<Size>();
    memory::<(Plain, TimerWorkspace, Queue<2>, RefillRecord, Order)>();
    errors::<Error>();
    maps::<ByteMap, PackedMap, FnMap<fn(Position) -> u8>>();
};
