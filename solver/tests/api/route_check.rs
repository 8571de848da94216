//! Whether the rest of a route still holds on a map that has changed.

use crate::workspaces::{kinds, on_each_kind};
use crate::{Counted, ORDERS, at, battery, plan};
use fastrand::Rng;
use ignatius::{
    Budget, Error, FieldRequest, Lent, Map, Outcome, Reading, Request, Smoother, Step,
    Straightened, Straightener, Workspace,
};
use ignatius_testkit::bridge::{Question, cell};
use ignatius_testkit::families::random_cell;
use ignatius_testkit::grid::{Grid, Way};
use ignatius_testkit::oracle::{self, Problem, Rule};

/// Reads until `steps` has `count` of them, or the route ends.
fn read_on(
    workspace: &mut Workspace<Lent>,
    grid: &Grid,
    request: &Request,
    steps: &mut Vec<Step>,
    count: usize,
) -> Result<(), Error> {
    while steps.len() < count {
        match workspace.read(grid, request, 50)? {
            Reading::Step(step) => steps.push(step),
            Reading::Done => break,
            _ => {}
        }
    }
    Ok(())
}

/// The oracle's cost for a route of which `read` steps were taken before the map became `grid`.
fn cost_now(grid: &Grid, problem: &Problem, steps: &[Step], read: usize) -> Option<u64> {
    let (taken, rest) = steps.split_at(read);
    let here = taken[read - 1];
    let mut onwards = Problem {
        start: cell(here.cell),
        ..problem.clone()
    };
    if let (Rule::Turns { heading, .. }, [.., before, _]) = (&mut onwards.rule, taken) {
        *heading = Way::between(cell(before.cell), cell(here.cell));
    }
    if let Some(battery) = &mut onwards.battery {
        battery.charge = here.charge.unwrap();
    }
    Some(here.cost + oracle::walk(grid, &onwards, rest.iter().map(|step| cell(step.cell)))?)
}

/// A robot senses a wall, a barrier or rougher ground, on its route or anywhere.
pub fn worsened(rng: &mut Rng, grid: &Grid, steps: &[Step]) -> Grid {
    let mut grid = grid.clone();
    let on_route = cell(steps[rng.usize(..steps.len())].cell);
    let place = [on_route, random_cell(rng, &grid)][rng.usize(..2)];
    match rng.u8(..3) {
        0 => grid.barriers.extend([(place, Way::ALL[rng.usize(..4)])]),
        1 if grid.is_open(place) => grid.set(place, grid.cost(place).saturating_add(1)),
        _ => grid.set(place, 0),
    }
    grid
}

#[test]
fn the_answer_is_the_oracles_and_reading_bears_it_out() {
    on_each_kind(12, 7, |kind, workspace| {
        let mut rng = Rng::with_seed(60);
        let (mut held, mut broken) = (0, 0);
        for (grid, problem) in kind.questions(61, 12_000, 12) {
            let question = Question::new(&problem);
            let request = &question.request().order(ORDERS[rng.usize(..3)]);
            let (outcome, planned) = plan(workspace, &grid, request);
            if planned.is_empty() {
                continue;
            }
            let (read, mut steps) = (rng.usize(1..=planned.len()), Vec::new());
            workspace.rewind();
            read_on(workspace, &grid, request, &mut steps, read).unwrap();
            let changed = worsened(&mut rng, &grid, &planned);
            let holds = workspace.route_holds(&changed, request).unwrap();
            let rest = read_on(workspace, &changed, request, &mut steps, usize::MAX);

            let case =
                format!("after {read} of {planned:?} for {problem:?}, {grid:?} became {changed:?}");
            if holds {
                assert_eq!(rest, Ok(()), "{case}");
                assert_eq!(
                    cost_now(&changed, &problem, &steps, read),
                    outcome.cost(),
                    "{case}"
                );
                let gap = |steps: &[Step]| problem.gap(cell(steps.last().unwrap().cell));
                assert_eq!(gap(&steps), gap(&planned), "{case}");
                held += 1;
            } else {
                assert_eq!(rest, Err(Error::MapChanged), "{case}");
                assert_ne!(
                    cost_now(&changed, &problem, &planned, read),
                    outcome.cost(),
                    "{case}"
                );
                broken += 1;
            }
        }
        assert!(
            held > 1000 && broken > 500,
            "{held} held and {broken} broke"
        );
    });
}

#[test]
fn asking_at_every_step_changes_no_route() {
    on_each_kind(12, 7, |kind, workspace| {
        for (grid, problem) in kind.questions(62, 3000, 12) {
            let question = Question::new(&problem);
            let request = &question.request();
            let (_, planned) = plan(workspace, &grid, request);
            workspace.rewind();
            let mut steps = Vec::new();
            for count in 1..=planned.len() {
                let holds = workspace.route_holds(&grid, request);
                assert_eq!(
                    holds,
                    Ok(true),
                    "before step {count} for {problem:?} on {grid:?}"
                );
                read_on(workspace, &grid, request, &mut steps, count).unwrap();
            }
            assert_eq!(steps, planned, "{problem:?} on {grid:?}");
        }
    });
}

/// A map on which `R` is the one refill, and the question from `S` to `G` with a charge of 1.
fn nearly_empty(rows: &str, capacity: u32) -> (Grid, Question) {
    let grid = Grid::from_rows(&rows.replace(['S', 'G', 'R'], ".").replace('#', "X"));
    let find = |letter| {
        let place = rows.replace(' ', "").find(letter).unwrap();
        (place / grid.cols, place % grid.cols)
    };
    let question = Question::new(&Problem {
        battery: battery(capacity, 1, &[find('R')]),
        ..Problem::between(find('S'), find('G'))
    });
    (grid, question)
}

#[test]
fn a_check_between_any_two_slices_lets_the_reading_end() {
    on_each_kind(12, 7, |_, workspace| {
        let (grid, question) = nearly_empty("S.G R##", 3);
        let request = &question.request();
        workspace.search(&grid, request).unwrap();
        assert!((0..100).any(|_| {
            assert_eq!(workspace.route_holds(&grid, request), Ok(true));
            workspace.read(&grid, request, 2) == Ok(Reading::Done)
        }));
    });
}

#[test]
fn a_wall_on_a_later_leg_breaks_the_route_though_there_is_another() {
    on_each_kind(12, 7, |_, workspace| {
        let (mut grid, question) = nearly_empty("RS. #.G", 3);
        let request = &question.request();
        let (_, steps) = plan(workspace, &grid, request);
        workspace.rewind();
        grid.set(cell(steps[steps.len() - 2].cell), 0);
        assert_eq!(workspace.route_holds(&grid, request), Ok(false));
    });
}

#[test]
fn a_wall_that_goes_leaves_the_route_as_it_was() {
    on_each_kind(12, 7, |_, workspace| {
        let (mut grid, question) = nearly_empty("RS#G #...", 5);
        let request = &question.request();
        let (_, steps) = plan(workspace, &grid, request);
        workspace.rewind();
        grid.set((0, 2), 1);
        assert_eq!(workspace.route_holds(&grid, request), Ok(true));
        assert!(
            workspace
                .route(&grid, request)
                .map(Result::unwrap)
                .eq(steps)
        );
    });
}

#[test]
fn a_wall_that_an_iterator_has_read_past_is_seen() {
    on_each_kind(12, 7, |_, workspace| {
        let mut grid = Grid::from_rows("... XX. ...");
        let request = &Request::new(at(0, 0), at(2, 0));
        workspace.search(&grid, request).unwrap();
        let first = workspace.route(&grid, request).straightened().runs().next();
        assert_eq!(first.unwrap().unwrap().end.cell, at(0, 2));
        assert_eq!(workspace.route_holds(&grid, request), Ok(true));
        grid.set((2, 1), 0);
        assert_eq!(workspace.route_holds(&grid, request), Ok(false));
    });
}

const ALONG: Request = Request::new(at(0, 0), at(0, 7));

/// Searches along one row, and lets `read` read. The check must then see a wall on any column in `ahead`.
fn walls_are_seen(ahead: std::ops::Range<usize>, read: impl Fn(&mut Workspace<Lent>, &Grid)) {
    on_each_kind(12, 7, |_, workspace| {
        for col in ahead.clone() {
            let mut grid = Grid::from_rows("........");
            workspace.search(&grid, &ALONG).unwrap();
            read(workspace, &grid);
            assert_eq!(workspace.route_holds(&grid, &ALONG), Ok(true));
            grid.set((0, col), 0);
            assert_eq!(workspace.route_holds(&grid, &ALONG), Ok(false), "{col}");
        }
    });
}

#[test]
fn a_wall_is_seen_after_the_route_was_collected_or_peeked_at() {
    walls_are_seen(1..8, |workspace, grid| {
        assert_eq!(workspace.route(grid, &ALONG).count(), 8);
    });
    walls_are_seen(1..8, |workspace, grid| {
        let mut steps = workspace.route(grid, &ALONG).peekable();
        assert!(steps.next().is_some() && steps.peek().is_some());
    });
}

#[test]
fn a_wall_is_seen_after_two_steps_of_an_adapter_that_reads_ahead() {
    walls_are_seen(2..8, |workspace, grid| {
        let steps = Straightened::new(grid, &ALONG, workspace.route(grid, &ALONG));
        assert_eq!(steps.take(2).count(), 2);
    });
}

#[test]
fn a_wall_is_seen_after_single_steps_were_read_to_the_end() {
    walls_are_seen(1..8, |workspace, grid| {
        read_on(workspace, grid, &ALONG, &mut Vec::new(), usize::MAX).unwrap();
    });
}

#[test]
fn a_saving_on_steps_that_an_iterator_has_given_does_not_pay_for_the_rest() {
    on_each_kind(12, 7, |_, workspace| {
        let mut grid = Grid::from_fn(1, 8, |_| 2);
        workspace.search(&grid, &ALONG).unwrap();
        assert_eq!(workspace.route(&grid, &ALONG).take(3).count(), 3);
        grid.set((0, 1), 1);
        grid.set((0, 5), 3);
        assert_eq!(workspace.route_holds(&grid, &ALONG), Ok(false));
        let rest = read_on(workspace, &grid, &ALONG, &mut Vec::new(), usize::MAX);
        assert_eq!(rest, Err(Error::MapChanged));
    });
}

#[test]
fn a_wall_on_the_last_line_is_seen_after_a_shaper_has_given_all() {
    on_each_kind(12, 7, |_, workspace| {
        let (open, closed) = (&Grid::from_rows("........"), &Grid::from_rows("....X..."));
        let (mut straightener, mut smoother) = (Straightener::new(), Smoother::new());
        workspace.search(open, &ALONG).unwrap();
        let mut source = |units| workspace.read(open, &ALONG, units);
        while straightener.read(open, &ALONG, 99, &mut source) != Ok(Reading::Done) {}
        let holds =
            [open, closed].map(|map| workspace.shaped_route_holds(map, &ALONG, &straightener));
        assert_eq!(holds, [Ok(true), Ok(false)]);

        workspace.rewind();
        let mut source = |units| workspace.read(open, &ALONG, units);
        while smoother.read(open, &ALONG, 99, &mut source) != Ok(Reading::Done) {}
        let holds = [open, closed].map(|map| workspace.shaped_route_holds(map, &ALONG, &smoother));
        assert_eq!(holds, [Ok(true), Ok(false)]);
    });
}

#[test]
fn a_wall_on_a_line_alone_is_seen_through_the_smoother() {
    on_each_kind(12, 7, |_, workspace| {
        // A room, and a passage from its far corner.
        let mut grid = Grid::from_fn(12, 9, |(row, col)| u8::from(row < 9 || col == 8));
        let request = &Request::new(at(0, 0), at(11, 8));
        let (_, found) = plan(workspace, &grid, request);
        workspace.rewind();
        let (mut smoother, mut source) = (Smoother::new(), |units| {
            workspace.read(&grid, request, units)
        });
        while smoother.read(&grid, request, 99, &mut source) != Ok(Reading::Done) {}

        // The line across the room touches both cells, and no cheapest route has both.
        let mut beside = [at(3, 4), at(4, 3)].into_iter();
        let wall = beside.find(|&it| found.iter().all(|step| step.cell != it));
        grid.set(cell(wall.unwrap()), 0);
        assert_eq!(
            workspace.shaped_route_holds(&grid, request, &smoother),
            Ok(false)
        );
    });
}

#[test]
fn waypoints_that_give_nothing_leave_the_shape_that_was_given() {
    on_each_kind(12, 7, |_, workspace| {
        let open = &Grid::from_fn(3, 3, |cell| u8::from(cell != (0, 1)));
        let request = &Request::new(at(2, 1), at(0, 0));
        workspace.search(open, request).unwrap();
        let mut steps = workspace.route(open, request).straightened();
        let given: Vec<_> = steps.by_ref().take(4).map(Result::unwrap).collect();
        assert_eq!(steps.waypoints().count(), 0);

        assert_eq!(workspace.route_holds(open, request), Ok(true));
        for step in &given[1..] {
            let mut closed = open.clone();
            closed.set(cell(step.cell), 0);
            assert_eq!(workspace.route_holds(&closed, request), Ok(false));
        }
    });
}

#[test]
fn a_step_that_is_pending_is_priced_when_it_is_given() {
    let refills = [at(0, 4); 70];
    let request = &ALONG.budget(Budget::new(4).refills(&refills));
    on_each_kind(12, 7, |_, workspace| {
        let mut pauses = 0;
        for calls in 0.. {
            let mut grid = Grid::from_rows("........");
            workspace.search(&grid, request).unwrap();
            let readings =
                Vec::from_iter((0..=calls).map(|_| workspace.read(&grid, request, 1).unwrap()));
            let given = readings
                .iter()
                .filter(|it| matches!(it, Reading::Step(_)))
                .count();
            if given == 8 {
                break;
            } else if given > 0 && readings[calls] == Reading::Pending {
                pauses += 1;
                grid.set((0, given), 0);
                assert_eq!(workspace.route_holds(&grid, request), Ok(false));
                let next = workspace.read(&grid, request, 99);
                assert_eq!(next, Err(Error::MapChanged));
            }
        }
        assert!(pauses > 0);
    });
}

#[test]
fn walls_are_the_obstacle_even_if_no_cell_leaves_the_reserve() {
    on_each_kind(12, 7, |_, workspace| {
        let request = Request::new(at(0, 0), at(0, 2))
            .budget(Budget::new(5).charge(1).reserve(2))
            .nearest(true);
        let outcome = workspace.search(&Grid::from_rows(".X."), &request);
        assert_eq!(outcome, Ok(Outcome::NoRoute));
    });
}

#[test]
fn a_reserve_that_cannot_be_met_takes_no_flood_from_each_refill() {
    for kind in kinds() {
        let mut rng = Rng::with_seed(63);
        let grid = Grid::from_fn(40, 40, |_| rng.u8(1..10));
        let refills: Vec<_> = (0..16).map(|place| at(2 * place, 30 - place)).collect();
        let mut memory = kind.memory(grid.size());
        let mut workspace = memory.workspace();
        let mut search = |reserve| {
            let (map, budget) = (Counted::new(&grid), Budget::new(500).refills(&refills));
            let request = Request::new(at(0, 0), at(39, 39)).budget(budget.reserve(reserve));
            (workspace.search(&map, &request).unwrap(), map.reads.get())
        };
        let ((_, plain), (outcome, reads)) = (search(0), search(495));
        assert_eq!(outcome, Outcome::OutOfBudget);
        assert!(reads < 2 * plain, "{reads} reads against {plain}");
    }
}

#[test]
fn an_inward_field_refuses_an_occupied_start() {
    on_each_kind(12, 7, |_, workspace| {
        let goals = [at(0, 0)];
        let request = FieldRequest::new(&goals).occupied_start(true);
        let refusal = workspace.begin_field(&Grid::from_rows(".."), &request);
        assert_eq!(refusal, Err(Error::OccupiedStartWithoutStart));
    });
}
