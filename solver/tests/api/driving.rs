//! A robot drives through random changes of its map, and reads its route in each way there is.
//!
//! Its twin gets the same calls but never checks. Another is made for each check, and reads to the
//! end: that is the route as it will be given out, and the oracle replays it.
//!
//! A second robot is careless. It takes iterators, reads far ahead, and lets the map change at any time.
//! A third takes its route from an iterator that shapes it, and drives only when that is gone.

use crate::ORDERS;
use crate::workspaces::{Kind, Memory, kinds};
use fastrand::Rng;
use ignatius::{
    Error, Lent, Map, Reading, Request, Smoother, Step, Straightened, Straightener, Workspace,
};
use ignatius_testkit::bridge::{Question, cell};
use ignatius_testkit::families::random_cell;
use ignatius_testkit::grid::{Cell, Grid, Way};
use ignatius_testkit::oracle::{self, Battery, Problem, Rule};
use ignatius_testkit::shapes;
use std::task::Poll;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Steps,
    StraightenedSteps,
    Runs,
    Waypoints,
    StraightenedWaypoints,
}

const FORMS: [Form; 5] = [
    Form::Steps,
    Form::StraightenedSteps,
    Form::Runs,
    Form::Waypoints,
    Form::StraightenedWaypoints,
];

struct Robot<'a> {
    form: Form,
    request: &'a Request<'a>,
    workspace: Workspace<Lent<'a>>,
    straightener: Straightener,
    smoother: Smoother,
    /// Of a run, the last step.
    given: Vec<Step>,
}

impl<'a> Robot<'a> {
    /// `None` if there is no route.
    fn new(form: Form, memory: &'a mut Memory, map: &Grid, request: &'a Request) -> Option<Self> {
        let mut workspace = memory.workspace();
        workspace.search(map, request).unwrap().cost()?;
        Some(Self {
            form,
            request,
            workspace,
            straightener: Straightener::new(),
            smoother: Smoother::new(),
            given: Vec::new(),
        })
    }

    fn read(&mut self, map: &Grid, allowance: u32) -> Result<Reading, Error> {
        let (request, straightener) = (self.request, &mut self.straightener);
        let mut found = |allowance| self.workspace.read(map, request, allowance);
        let reading = match self.form {
            Form::Steps => found(allowance)?,
            Form::StraightenedSteps => straightener.read(map, request, allowance, found)?,
            Form::Runs => match straightener.read_run(map, request, allowance, found)? {
                Poll::Ready(run) => run.map_or(Reading::Done, |run| Reading::Step(run.end)),
                Poll::Pending => Reading::Pending,
            },
            Form::Waypoints => self.smoother.read(map, request, allowance, found)?,
            Form::StraightenedWaypoints => {
                self.smoother.read(map, request, allowance, |allowance| {
                    straightener.read(map, request, allowance, &mut found)
                })?
            }
        };
        if let Reading::Step(step) = reading {
            self.given.push(step);
        }
        Ok(reading)
    }

    /// Reads until it has been given `count` in all. False if the route breaks off.
    fn read_on(&mut self, map: &Grid, count: usize) -> bool {
        while self.given.len() < count {
            match self.read(map, 1000) {
                Ok(Reading::Done) => break,
                Ok(_) => {}
                Err(error) => return error != Error::MapChanged,
            }
        }
        true
    }

    fn holds(&mut self, map: &Grid) -> bool {
        let (workspace, request) = (&mut self.workspace, self.request);
        let (straightener, smoother) = (&self.straightener, &self.smoother);
        let holds = match self.form {
            Form::Steps => workspace.route_holds(map, request),
            Form::StraightenedSteps | Form::Runs => {
                workspace.shaped_route_holds(map, request, straightener)
            }
            Form::Waypoints => workspace.shaped_route_holds(map, request, smoother),
            Form::StraightenedWaypoints => {
                workspace.shaped_route_holds(map, request, (straightener, smoother))
            }
        };
        holds.unwrap()
    }
}

/// Changes a cell or a barrier, on the route or anywhere. True if nothing has become worse.
fn change(rng: &mut Rng, grid: &mut Grid, route: &[Step]) -> bool {
    let on_route = cell(route[rng.usize(..route.len())].cell);
    let place = [on_route, random_cell(rng, grid)][rng.usize(..2)];
    let (cost, kind) = (grid.cost(place), rng.u8(..9));
    match kind {
        0 => grid.set(place, 0),
        1 if cost != 0 => grid.set(place, cost.saturating_add(1)),
        2 => grid.barriers.extend([(place, Way::ALL[rng.usize(..4)])]),
        3 => grid.barriers.retain(|&(from, _)| from != place),
        _ => grid.set(place, rng.u8(1..=cost.max(1))),
    }
    kind > 2
}

/// The cells of the runs or single moves from `from` through `steps`.
fn cells_after(mut from: Cell, steps: &[Step]) -> Vec<Cell> {
    let nearer = |at: usize, to: usize| to.clamp(at.saturating_sub(1), at + 1);
    let mut cells = Vec::new();
    for to in steps.iter().map(|step| cell(step.cell)) {
        while from != to {
            from = (nearer(from.0, to.0), nearer(from.1, to.1));
            cells.push(from);
        }
    }
    cells
}

/// What the route costs in all if it goes on from `here` through `rest`, and the rules allow that.
fn replay(grid: &Grid, problem: &Problem, here: Option<&Step>, rest: &[Step]) -> Option<u64> {
    let mut onwards = problem.clone();
    if let Some(here) = here {
        onwards.start = cell(here.cell);
        if let (Rule::Turns { heading, .. }, Some(last)) = (&mut onwards.rule, here.direction) {
            *heading = Some(Way::ALL[last as usize]);
        }
        if let Some(battery) = &mut onwards.battery {
            battery.charge = here.charge.unwrap();
        }
    }
    let cost = oracle::walk(grid, &onwards, cells_after(onwards.start, rest))?;
    Some(here.map_or(0, |here| here.cost) + cost)
}

fn lines_are_open(grid: &Grid, points: &[Cell]) -> bool {
    let floor = Grid {
        costs: grid.costs.iter().map(|&cost| cost.min(1)).collect(),
        ..grid.clone()
    };
    points
        .windows(2)
        .all(|line| line[0] == line[1] || shapes::line_is_allowed(&floor, line))
}

/// A winding way with many refill stops, which is longer than a short queue can keep.
fn long_trip(kind: Kind, rng: &mut Rng) -> (Grid, Problem) {
    let is_wall = |(row, col): Cell| row % 3 == 2 && col != [11, 0][row / 3 % 2];
    let grid = Grid::from_fn(11, 12, |cell| u8::from(!is_wall(cell)) * rng.u8(1..=2));
    let (rule, unit) = if rng.bool() && kind.serves(Rule::DIAGONAL) {
        (Rule::DIAGONAL, 70)
    } else {
        (Rule::FourWays, 1)
    };
    let battery = Battery {
        capacity: 20 * unit,
        charge: 14 * unit,
        refills: (0..16).map(|_| random_cell(rng, &grid)).collect(),
    };
    let problem = Problem {
        rule,
        battery: Some(battery),
        reserve: rng.u32(..8 * unit),
        ..Problem::between((0, 0), (10, 0))
    };
    (grid, problem)
}

/// On level ground, a shaped route often leaves the one that was found.
fn level_trip(rng: &mut Rng) -> (Grid, Problem) {
    let mut grid = Grid::from_fn(8, 8, |_| u8::from(rng.u8(..8) != 0));
    grid.set((0, 0), 1);
    let problem = Problem::corner_to_corner(&grid);
    (grid, problem)
}

/// Drives until the route ends or breaks, and counts the checks that were false and true.
fn drive(
    kind: Kind,
    rng: &mut Rng,
    first_map: &Grid,
    problem: &Problem,
    counts: &mut [[u32; 2]; 5],
) {
    use Form::*;
    let (form, question) = (FORMS[rng.usize(..5)], Question::new(problem));
    let request = &question.request().order(ORDERS[rng.usize(..3)]);
    let queue = [2, 8, 43][rng.usize(..3)];
    let memory = || kind.memory_with_queue(first_map.size(), queue);
    let (mut own, mut twins, mut others) = (memory(), memory(), memory());
    let Some(mut robot) = Robot::new(form, &mut own, first_map, request) else {
        return;
    };
    let mut twin = Robot::new(form, &mut twins, first_map, request).unwrap();
    let planned = crate::plan(&mut others.workspace(), first_map, request).1;
    let promised = planned.last().unwrap().cost;
    // The queue keeps about four moves for each entry.
    // Only the rest of a route that is not kept whole can be searched on a map that has changed.
    let is_kept = problem.battery.is_none() || planned.len() <= 3 * queue;

    let (mut map, mut is_no_worse) = (first_map.clone(), true);
    let (mut calls, mut is_paused) = (Vec::<(Grid, u32)>::new(), false);
    for _ in 0..10_000 {
        if (is_kept || !is_paused) && rng.u8(..4) == 0 {
            is_no_worse &= change(rng, &mut map, &planned);
            let case =
                std::fmt::from_fn(|f| write!(f, "{form:?}, {problem:?}, {calls:?}, {map:?}"));
            let mut foresight = Robot::new(form, &mut others, first_map, request).unwrap();
            for (map, allowance) in &calls {
                foresight.read(map, *allowance).unwrap();
            }
            let count = foresight.given.len();
            let arrives = foresight.read_on(&map, usize::MAX);
            let (given, rest) = foresight.given.split_at(count);
            let holds = robot.holds(&map);
            counts[form as usize][usize::from(holds)] += 1;

            assert!(holds || !is_no_worse, "{case}");
            assert!(arrives || !holds, "{case}");
            let points = std::iter::once(problem.start)
                .chain(foresight.given.iter().map(|step| cell(step.cell)));
            let under_way: Vec<_> = points.skip(count.saturating_sub(1)).collect();
            match form {
                Steps | StraightenedSteps => assert_eq!(holds, arrives, "{case}"),
                _ => assert!(!holds || lines_are_open(&map, &under_way), "{case}"),
            }
            if holds && matches!(form, Steps | StraightenedSteps | Runs) {
                let cost = replay(&map, problem, given.last(), rest);
                assert!(cost.is_some_and(|cost| cost <= promised), "{case}");
                let stated = Some(foresight.given.last().map_or(0, |end| end.cost));
                // A run that has paused has paid for its first cells, which may be cheaper by now.
                let is_part_paid = form == Runs && is_paused;
                assert!(cost == stated || (is_part_paid && cost < stated), "{case}");
            }
            if is_kept && form == Steps {
                let cost = replay(&map, problem, given.last(), &planned[count..]);
                assert_eq!(holds, cost.is_some_and(|cost| cost <= promised), "{case}");
            }
            if !holds {
                return;
            }
            // A route that is kept does not depend on the map, so this map is as good as the first.
            // That is not so if a shaper has yet to take a shortcut round a change: any later change
            // may make it choose another.
            is_no_worse |=
                is_kept && robot.straightener.holds(&map, request) && robot.smoother.holds(&map);
        }
        assert!(robot.holds(&map), "{form:?}, {problem:?}, {map:?}");

        let allowance = [1, 7, 1000][rng.usize(..3)];
        let reading = robot.read(&map, allowance).unwrap();
        is_paused = reading == Reading::Pending;
        // The check finishes a search that has paused, so the twin may need more calls.
        loop {
            let twins_reading = twin.read(&map, allowance).unwrap();
            calls.push((map.clone(), allowance));
            if twin.given.len() > robot.given.len() {
                assert!(robot.read_on(&map, twin.given.len()));
            }
            if is_paused || twins_reading != Reading::Pending {
                break;
            }
        }
        assert_eq!(robot.given, twin.given, "{form:?}, {problem:?}, {map:?}");
        if reading == Reading::Done {
            return;
        }
    }
    panic!("the reading does not end: {form:?}, {problem:?}, {map:?}");
}

#[test]
fn the_check_is_true_when_the_rest_can_be_driven_and_changes_nothing() {
    for kind in kinds() {
        let (mut rng, mut counts) = (Rng::with_seed(90), [[0; 2]; 5]);
        for (grid, problem) in kind.questions(91, 6000, 12) {
            drive(kind, &mut rng, &grid, &problem, &mut counts);
        }
        assert!(
            counts.as_flattened().iter().all(|&count| count > 50),
            "{counts:?}"
        );
    }
}

#[test]
fn so_it_is_on_long_routes_with_refill_stops() {
    for kind in kinds() {
        let (mut rng, mut counts) = (Rng::with_seed(92), [[0; 2]; 5]);
        for _ in 0..600 {
            let (grid, problem) = long_trip(kind, &mut rng);
            drive(kind, &mut rng, &grid, &problem, &mut counts);
        }
        assert!(
            counts.as_flattened().iter().all(|&count| count > 10),
            "{counts:?}"
        );
    }
}

/// How often the careless robot met each case.
#[derive(Debug, Default)]
struct Cases {
    /// Checks that were false and true.
    after_iterator: [u32; 2],
    after_done: [u32; 2],
    in_a_pause: [u32; 2],
    /// Routes that were read to their end after a check.
    arrivals: u32,
}

impl Robot<'_> {
    /// Takes so many of the found steps from a new iterator, which an adapter may read ahead of.
    fn iterate(&mut self, map: &Grid, count: usize, is_adapted: bool) -> Result<(), Error> {
        self.given.clear();
        let steps = self.workspace.route(map, self.request);
        let mut steps = steps.inspect(|step| self.given.extend(step.ok()));
        match is_adapted {
            true => Straightened::new(map, self.request, steps)
                .take(count)
                .try_for_each(|step| step.map(drop)),
            false => steps
                .by_ref()
                .take(count)
                .try_for_each(|step| step.map(drop)),
        }
    }

    /// Takes so many items from a new iterator that gives the route in the robot's form.
    fn iterate_shaped(&mut self, map: &Grid, count: usize) {
        let steps = self.workspace.route(map, self.request);
        let items: Box<dyn Iterator<Item = Result<Step, Error>>> = match self.form {
            Form::Steps => Box::new(steps),
            Form::StraightenedSteps => Box::new(steps.straightened()),
            Form::Runs => Box::new(steps.straightened().runs().map(|run| Ok(run?.end))),
            Form::Waypoints => Box::new(steps.waypoints()),
            Form::StraightenedWaypoints => Box::new(steps.straightened().waypoints()),
        };
        self.given = items.take(count).map(Result::unwrap).collect();
    }

    /// Whether the way is open to each item that was given, from the one with this index on.
    fn is_open_from(&self, first: usize, map: &Grid, problem: &Problem) -> bool {
        let ends = self.given.iter().map(|step| cell(step.cell));
        let points = Vec::from_iter(std::iter::once(problem.start).chain(ends).skip(first));
        let is_move = |&[from, to]: &[Cell; 2]| {
            from == to || oracle::move_cost(map, problem.rule, from, to).is_some()
        };
        match self.form {
            Form::Steps | Form::StraightenedSteps => points.array_windows().all(is_move),
            _ => lines_are_open(map, &points),
        }
    }
}

fn drive_carelessly(
    kind: Kind,
    rng: &mut Rng,
    first_map: &Grid,
    problem: &Problem,
    cases: &mut Cases,
) {
    let form = [Form::Steps, FORMS[rng.usize(..5)]][rng.usize(..2)];
    let (question, queue) = (Question::new(problem), [2, 8, 43][rng.usize(..3)]);
    let (request, mut memory) = (
        &question.request(),
        kind.memory_with_queue(first_map.size(), queue),
    );
    let planned = crate::plan(&mut memory.workspace(), first_map, request).1;
    let Some(mut robot) = Robot::new(form, &mut memory, first_map, request) else {
        return;
    };
    let (mut map, mut has_iterated, mut last) = (first_map.clone(), false, None);
    let mut has_changed = false;
    for turn in 0..rng.u32(1..300) {
        let count = robot.given.len();
        match rng.u8(..60) {
            0..8 => drop(change(rng, &mut map, &planned)),
            8 | 9 if form == Form::Steps => {
                (has_iterated, last) = (true, None);
                if robot
                    .iterate(&map, rng.usize(..planned.len() + 2), rng.bool())
                    .is_err()
                {
                    return assert!(has_changed);
                }
            }
            10 => {
                if !robot.read_on(&map, usize::MAX) {
                    return assert!(has_changed);
                }
                last = Some(Reading::Done);
            }
            11..21 => {
                if last == Some(Reading::Pending) {
                    change(rng, &mut map, &planned);
                    has_changed = true;
                }
                let case = std::fmt::from_fn(|f| {
                    write!(
                        f,
                        "{form:?}, {queue}, turn {turn}, {has_iterated}, {last:?}, {problem:?}, {map:?}"
                    )
                });
                // The robot has driven the steps that it took singly, but perhaps not the last line.
                let undriven = match form {
                    _ if has_iterated || last == Some(Reading::Done) => 0,
                    Form::Steps | Form::StraightenedSteps => count,
                    _ => count.saturating_sub(1),
                };
                let holds = robot.holds(&map);
                cases.after_iterator[usize::from(holds)] += u32::from(has_iterated);
                cases.after_done[usize::from(holds)] += u32::from(last == Some(Reading::Done));
                cases.in_a_pause[usize::from(holds)] += u32::from(last == Some(Reading::Pending));
                assert!(
                    !holds || robot.is_open_from(undriven, &map, problem),
                    "{case}"
                );
                if !holds {
                    return assert!(has_changed, "{case}");
                } else if rng.u8(..8) == 0 {
                    assert!(robot.read_on(&map, usize::MAX), "{case}");
                    assert!(robot.is_open_from(undriven, &map, problem), "{case}");
                    cases.arrivals += 1;
                    return;
                }
            }
            _ => {
                let Ok(reading) = robot.read(&map, [1, 1, 7, 1000][rng.usize(..4)]) else {
                    return assert!(has_changed);
                };
                let is_single = matches!(form, Form::Steps | Form::StraightenedSteps);
                assert!(!is_single || robot.is_open_from(count, &map, problem));
                last = Some(reading);
            }
        }
        has_changed |= &map != first_map;
    }
}

#[test]
fn the_check_is_never_true_while_a_step_that_is_not_yet_driven_is_closed() {
    for kind in kinds() {
        let (rng, mut short, mut long) =
            (&mut Rng::with_seed(93), Cases::default(), Cases::default());
        for (grid, problem) in kind.questions(94, 4000, 12) {
            drive_carelessly(kind, rng, &grid, &problem, &mut short);
        }
        for _ in 0..2000 {
            let (grid, problem) = level_trip(rng);
            drive_carelessly(kind, rng, &grid, &problem, &mut short);
        }
        for _ in 0..2500 {
            let (grid, mut problem) = long_trip(kind, rng);
            // With 32 refills or more, a read can pause while it looks through them.
            let refills = &mut problem.battery.as_mut().unwrap().refills;
            *refills = refills.repeat(rng.usize(2..6));
            drive_carelessly(kind, rng, &grid, &problem, &mut long);
        }
        for cases in [short, long] {
            let checks = [cases.after_iterator, cases.after_done, cases.in_a_pause];
            assert!(
                checks.as_flattened().iter().all(|&count| count > 30) && cases.arrivals > 30,
                "{cases:?}"
            );
        }
    }
}

/// For each form, how often the check was true after a change, and how often only the shape was closed.
type ShapeCases = [[u32; 2]; 5];

fn drive_after_iterator(
    kind: Kind,
    rng: &mut Rng,
    (first_map, problem): (Grid, Problem),
    cases: &mut ShapeCases,
) {
    let (form, question) = (FORMS[rng.usize(1..5)], Question::new(&problem));
    let (request, queue) = (&question.request(), [2, 8, 43][rng.usize(..3)]);
    let mut memory = kind.memory_with_queue(first_map.size(), queue);
    let planned = crate::plan(&mut memory.workspace(), &first_map, request).1;
    let Some(mut robot) = Robot::new(form, &mut memory, &first_map, request) else {
        return;
    };
    let count = [rng.usize(..6), usize::MAX][rng.usize(..2)];
    robot.iterate_shaped(&first_map, count);
    if rng.bool() {
        // To draw the route as it was found does not take the robot off the shaped one.
        let drawn = robot.workspace.route(&first_map, request);
        assert_eq!(drawn.count(), planned.len());
    }
    for _ in 0..8 {
        let mut map = first_map.clone();
        assert_eq!(robot.workspace.route_holds(&map, request), Ok(true));
        change(rng, &mut map, &[&planned[..], &robot.given].concat());
        let holds = robot.workspace.route_holds(&map, request).unwrap();
        let is_open = robot.is_open_from(0, &map, &problem);
        assert!(
            is_open || !holds,
            "{count} of {form:?}, {problem:?}, {first_map:?} became {map:?}"
        );
        let is_open_as_found = replay(&map, &problem, None, &planned).is_some();
        cases[form as usize][0] += u32::from(holds && map != first_map);
        cases[form as usize][1] += u32::from(is_open_as_found && !is_open);
    }
}

#[test]
fn nor_is_it_after_an_iterator_that_has_led_over_other_cells() {
    for kind in kinds() {
        let (rng, mut cases) = (&mut Rng::with_seed(95), ShapeCases::default());
        for trip in kind.questions(96, 1500, 12) {
            drive_after_iterator(kind, rng, trip, &mut cases);
        }
        for round in 0..2500 {
            let trip = match round % 25 {
                0 => long_trip(kind, rng),
                _ => level_trip(rng),
            };
            drive_after_iterator(kind, rng, trip, &mut cases);
        }
        let counts = cases[1..].as_flattened();
        assert!(counts.iter().all(|&count| count > 20), "{cases:?}");
    }
}
