//! `ClearanceMap` against the definitions of the clearance, the margin and the escape.

use crate::workspaces::on_each_kind;
use crate::{Counted, at, plan};
use fastrand::Rng;
use ignatius::{
    BitMap, ByteMapMut, Clearance, ClearanceMap, Error, Field, FieldRequest, Map, Outcome,
    PackedMapMut, RefillRecord, Request, Size, Table, WALL, Workspace, bit_map_words, mark_bytes,
    queue_words, workspace,
};
use ignatius_testkit::bridge::{Question, byte_map, confirm, diagonal, position};
use ignatius_testkit::clearance::Robot;
use ignatius_testkit::families::{random_cell, random_problem};
use ignatius_testkit::grid::{Grid, Way};
use ignatius_testkit::oracle::{self, Rule};
use std::task::Poll;

type Yard = ClearanceMap<ByteMapMut<[u8; 100]>, [u8; 100]>;

/// Ten by ten cells of floor.
fn yard(clearance: Clearance) -> Result<Yard, Error> {
    ClearanceMap::new(
        ByteMapMut::new(Size::new(10, 10), [1; _])?,
        clearance,
        [0; _],
    )
}

fn costs(map: &impl Map) -> Vec<u8> {
    let (rows, cols) = (map.size().rows.into(), map.size().cols.into());
    Grid::from_fn(rows, cols, |cell| map.cost(position(cell))).costs
}

/// Whole cells, decimals, and thousandths on both sides of the square root of 2 and of 5.
fn random_robot(rng: &mut Rng, most: u32) -> Robot {
    let mut length = || match rng.u8(..3) {
        0 => 1000 * rng.u32(..=most / 2),
        1 => rng.u32(..=500 * most),
        _ => [1, 1414, 1415, 2236, 2237][rng.usize(..5)],
    };
    Robot {
        clearance: length(),
        margin: length(),
    }
}

fn random_cost(rng: &mut Rng, one_wall_in: u32) -> u8 {
    match rng.u32(..one_wall_in) {
        0 => WALL,
        _ => [1, 1, 2, 9, 250, 255][rng.usize(..6)],
    }
}

fn random_ground(rng: &mut Rng, side: usize) -> Grid {
    let one_wall_in = [3, 20, 100, 1000][rng.usize(..4)];
    let (rows, cols) = (rng.usize(1..=side), rng.usize(1..=side));
    Grid::from_fn(rows, cols, |_| random_cost(rng, one_wall_in))
}

#[test]
fn after_any_changes_the_map_equals_a_new_one_and_the_oracles() {
    let mut rng = Rng::with_seed(19);
    let mut escapes = 0;
    for round in 0..150 {
        let (most, side) = if round % 10 == 0 { (16, 40) } else { (6, 16) };
        let (robot, mut ground) = (random_robot(&mut rng, most), random_ground(&mut rng, side));
        let (mut stored, mut bytes) = (ground.costs.clone(), ground.costs.clone());
        let stored = ByteMapMut::lend(ground.size(), &mut stored).unwrap();
        let mut map = ClearanceMap::lend(stored, robot.library(), &mut bytes).unwrap();
        let mut escape = None;
        for _ in 0..30 {
            let walls: Vec<_> = ground.cells().filter(|&it| !ground.is_open(it)).collect();
            let wall = rng.choice(walls).filter(|_| rng.bool());
            let cell = wall.unwrap_or_else(|| random_cell(&mut rng, &ground));
            let (place, cost) = (position(cell), random_cost(&mut rng, 3));
            match rng.u8(..5) {
                0 => {
                    assert_eq!(map.start_at(place), place);
                    escape = robot.escape(&ground, cell);
                    escapes += usize::from(escape.is_some());
                }
                1 => map.change(place, |it| it.set(place, cost)).unwrap(),
                _ => map.set(place, cost).unwrap(),
            }
            ground.set(cell, map.ground().cost(place));
            assert_eq!(map.is_escaping(), escape.is_some());
            let expected = robot.map(&ground, escape).costs;
            assert_eq!(costs(&map), expected, "{robot:?} {escape:?} {ground:?}");
        }
        let mut other_bytes = vec![0; ground.costs.len()];
        let new = ClearanceMap::lend(&ground, robot.library(), &mut other_bytes).unwrap();
        map.start_at(at(u16::MAX, u16::MAX));
        assert_eq!(costs(&map), costs(&new), "{robot:?} {ground:?}");
        assert_eq!(costs(&new), robot.map(&ground, None).costs);
    }
    assert!(escapes > 100, "{escapes}");
}

#[test]
fn cells_may_all_be_written_before_any_is_taken_in() {
    let mut rng = Rng::with_seed(20);
    for _ in 0..200 {
        let (robot, ground) = (random_robot(&mut rng, 6), random_ground(&mut rng, 12));
        let (mut later, mut bytes) = (ground.clone(), ground.costs.clone());
        let changed = [(); 6].map(|()| random_cell(&mut rng, &ground));
        for cell in changed {
            later.set(cell, random_cost(&mut rng, 2));
        }
        let mut map = ClearanceMap::lend(&ground, robot.library(), &mut bytes).unwrap();
        for cell in changed {
            let write = |ground: &mut _| {
                *ground = &later;
                Ok(())
            };
            map.change(position(cell), write).unwrap();
        }
        assert_eq!(costs(&map), robot.map(&later, None).costs, "{robot:?}");
    }
}

#[test]
fn routes_keep_to_the_clearance_the_escape_and_the_grounds_barriers() {
    let mut rng = Rng::with_seed(21);
    let mut workspace = <workspace!(rows: 14, cols: 14, refills: 16)>::new();
    // A lent table reads the bytes of a map without barriers by itself.
    let (table, size) = (Table::PLAIN, Size::new(14, 14));
    let (mut marks, mut queue) = (
        vec![0; mark_bytes(size)],
        vec![0; queue_words(table.queue(size))],
    );
    let (mut words, mut records) = (vec![0; table.words(size)], [RefillRecord::new(); 16]);
    let mut lent = Workspace::lend_slices(&mut marks, &mut queue, &mut records).unwrap();
    lent.lend_table(&mut words);
    for round in 0..600 {
        let (robot, mut ground) = (random_robot(&mut rng, 4), random_ground(&mut rng, 14));
        ground.set((0, 0), 1);
        for _ in 0..ground.costs.len() / 4 {
            let barrier = (random_cell(&mut rng, &ground), Way::ALL[rng.usize(..4)]);
            ground.barriers.insert(barrier);
        }
        let mut problem = random_problem(&mut rng, &ground);
        problem.rule = [Rule::FourWays, Rule::DIAGONAL][round % 2];
        let mut bytes = ground.costs.clone();
        let mut map = ClearanceMap::lend(&ground, robot.library(), &mut bytes).unwrap();
        map.start_at(position(problem.start));

        let question = Question::new(&problem);
        let request = &question.request();
        let grid = robot.map(&ground, robot.escape(&ground, problem.start));
        let expected = oracle::solve(&grid, &problem);
        for (outcome, steps) in [
            plan(&mut workspace, &map, request),
            plan(&mut lent, &map, request),
        ] {
            confirm(&grid, &problem, expected, outcome, &steps);
        }

        let mut map = ClearanceMap::lend(byte_map(&ground), robot.library(), &mut bytes).unwrap();
        map.start_at(position(problem.start));
        let mut unbarred = ground.clone();
        unbarred.barriers.clear();
        let grid = robot.map(&unbarred, robot.escape(&unbarred, problem.start));
        let (outcome, steps) = plan(&mut lent, &map, request);
        confirm(
            &grid,
            &problem,
            oracle::solve(&grid, &problem),
            outcome,
            &steps,
        );
    }
}

#[test]
fn a_change_reads_only_the_ground_near_it() {
    let ground = Grid::from_fn(200, 200, |(row, col)| u8::from((row + col) % 7 != 0));
    let (ground, mut bytes) = (Counted::new(&ground), ground.costs.clone());
    let mut map = ClearanceMap::lend(&ground, Clearance::new(2, 2), &mut bytes).unwrap();
    // A wall reaches 9x9 cells. If it has gone, those depend on 17x17.
    for (cell, most) in [(at(98, 98), 1 + 9 * 9), (at(98, 99), 1 + 9 * 9 + 17 * 17)] {
        ground.reads.set(0);
        map.change(cell, |_| Ok(())).unwrap();
        assert!((1..=most).contains(&ground.reads.get()), "{cell}");
    }
}

#[test]
fn half_bytes_and_bits_are_set_as_bytes_are() -> Result<(), Error> {
    const SIZE: Size = Size::new(10, 10);
    let clearance = Clearance::new(1, 2);
    let mut bytes = yard(clearance)?;
    let mut halves = ClearanceMap::new(PackedMapMut::new(SIZE, [0x11; 50])?, clearance, [0; 100])?;
    let words = [0; bit_map_words(SIZE)];
    let mut bits = ClearanceMap::new(BitMap::new(SIZE, words)?, clearance, [0; 100])?;
    for (cell, cost) in [(at(3, 4), WALL), (at(5, 9), WALL), (at(3, 4), 1)] {
        bytes.set(cell, cost)?;
        halves.set(cell, cost)?;
        bits.set(cell, cost == WALL)?;
        assert_eq!(
            [costs(&halves), costs(&bits)],
            [costs(&bytes), costs(&bytes)]
        );
    }
    let too_high = halves.set(at(5, 9), 16);
    assert!(matches!(too_high, Err(Error::CostTooHigh { .. })));
    assert_eq!(costs(&halves), costs(&bytes));
    Ok(())
}

#[test]
fn the_escape_is_the_oracles_among_barriers_and_a_wall_that_goes_never_closes_it() {
    let mut rng = Rng::with_seed(22);
    let (mut ways_out, mut dead_ends) = (0, 0);
    for round in 0..400 {
        let robot = random_robot(&mut rng, 6);
        let mut ground = Grid::from_fn(12, 12, |_| random_cost(&mut rng, 40));
        for _ in 0..[0, 40, 150][round % 3] {
            let barrier = (random_cell(&mut rng, &ground), Way::ALL[rng.usize(..4)]);
            ground.barriers.insert(barrier);
        }
        let start = random_cell(&mut rng, &ground);
        let Some(escape) = robot.escape(&ground, start) else {
            continue;
        };
        ways_out += usize::from(escape.moves > Some(1));
        dead_ends += usize::from(escape.moves.is_none());
        let mut map = ClearanceMap::new(ground.clone(), robot.library(), [0; 144]).unwrap();
        map.start_at(position(start));
        assert_eq!(costs(&map), robot.map(&ground, Some(escape)).costs);

        let walls: Vec<_> = ground.cells().filter(|&it| !ground.is_open(it)).collect();
        let new_wall = (random_cell(&mut rng, &ground), WALL);
        for (cell, cost) in [new_wall]
            .into_iter()
            .chain(walls.iter().map(|&it| (it, 1)))
        {
            let before = costs(&map);
            ground.set(cell, cost);
            let write = |old: &mut Grid| {
                old.set(cell, cost);
                Ok(())
            };
            map.change(position(cell), write).unwrap();
            let after = costs(&map);
            assert_eq!(after, robot.map(&ground, Some(escape)).costs);
            let is_no_worse = |(&old, &new): (&u8, &u8)| old == WALL || (1..=old).contains(&new);
            assert!(cost == WALL || before.iter().zip(&after).all(is_no_worse));
        }
    }
    assert!(ways_out > 30 && dead_ends > 5, "{ways_out} {dead_ends}");
}

#[test]
fn an_escape_does_not_lead_through_a_slit() -> Result<(), Error> {
    let ground = Grid::from_fn(30, 30, |(row, col)| u8::from(row + col != 29 || row == 14));
    let mut map = ClearanceMap::new(&ground, Clearance::new(6, 0), [0; 900])?;
    let mut workspace = <workspace!(rows: 30, cols: 30)>::new();
    let start = map.start_at(at(14, 14));
    let mut search = |goal| workspace.search(&map, &Request::new(start, goal));
    assert_eq!(search(at(27, 27))?, Outcome::NoRoute);
    assert!(search(at(2, 2))?.cost().is_some());
    Ok(())
}

#[test]
fn a_way_out_may_have_250_moves() -> Result<(), Error> {
    // The left column is a wall, and barriers make the way from it run up and down each of the next 16.
    let mut ground = Grid::from_fn(16, 18, |(_, col)| u8::from(col > 0));
    for (row, col) in ground.cells().filter(|&(_, col)| col < 17) {
        if row != col % 2 * 15 {
            ground.bar_both_ways((row, col), Way::Right);
        }
    }
    let mut map = ClearanceMap::new(&ground, Clearance::new(16, 0), [0; 16 * 18])?;
    let mut workspace = <workspace!(rows: 16, cols: 18)>::new();
    for (row, expected) in [(6, 250), (5, 0)] {
        let request = Request::new(map.start_at(at(row, 1)), at(0, 17));
        let (_, steps) = plan(&mut workspace, &map, &request);
        assert_eq!(steps.len().saturating_sub(1), expected);
    }
    Ok(())
}

#[test]
fn an_escape_that_is_left_open_is_an_error_for_a_route_from_elsewhere() -> Result<(), Error> {
    let mut workspace = <workspace!(rows: 10, cols: 10)>::new();
    let mut map = yard(Clearance::new(2, 0))?;
    map.set(at(4, 4), WALL)?;
    map.start_at(at(4, 5));
    let request = Request::new(at(0, 0), at(9, 9));
    let expected = "an escape is open for (4,5): take the start from `start_at`";
    let errors = [
        workspace.search(&&map, &request).err(),
        workspace.begin(&map, &request).err(),
    ];
    assert_eq!(
        errors.map(|error| error.unwrap().to_string()),
        [expected; 2]
    );
    map.start_at(at(0, 0));
    assert_eq!(workspace.search(&map, &request)?.cost(), Some(18));
    Ok(())
}

#[test]
fn a_start_on_a_wall_of_the_ground_stays_an_error() -> Result<(), Error> {
    let mut map = yard(Clearance::new(2, 2))?;
    map.set(at(4, 4), WALL)?;
    let request = Request::new(map.start_at(at(4, 4)), at(9, 9));
    let outcome = <workspace!(rows: 10, cols: 10)>::new().search(&map, &request);
    assert!(matches!(outcome, Err(Error::StartOnWall { .. })));
    Ok(())
}

#[test]
fn the_widest_clearance_ends_exactly_where_it_should() -> Result<(), Error> {
    let ground = Grid::from_fn(40, 40, |cell| u8::from(cell != (0, 0)));
    for (clearance, margin) in [(16_000, 0), (0, 16_000), (15_999, 1)] {
        let robot = Robot { clearance, margin };
        let map = ClearanceMap::new(&ground, robot.library(), [0; 1600])?;
        assert_eq!(costs(&map), robot.map(&ground, None).costs);
    }
    Ok(())
}

#[test]
fn what_does_not_fit_is_an_error() -> Result<(), Error> {
    assert_eq!(
        yard(Clearance::from_thousandths(8000, 8001))
            .unwrap_err()
            .to_string(),
        "the clearance and the margin reach 17 cells, and at most 16 fit"
    );
    let widest = yard(Clearance::from_thousandths(u32::MAX, u32::MAX));
    assert!(matches!(widest, Err(Error::ClearanceTooWide { .. })));

    let mut map = yard(Clearance::new(1, 1))?;
    let short = ClearanceMap::new(map.ground(), Clearance::new(1, 1), [0; 99]);
    assert!(matches!(
        short,
        Err(Error::WrongLength { expected: 100, .. })
    ));
    assert!(matches!(
        map.set(at(10, 0), WALL),
        Err(Error::OffMap { .. })
    ));
    let off_map = map.change(at(0, 10), |_| unreachable!());
    assert!(matches!(off_map, Err(Error::OffMap { .. })));
    assert_eq!(map.cost(at(0, 10)), WALL);
    Ok(())
}

/// A wall in the corner. The top left cell is outside its clearance, and (9, 8) is inside.
fn yard_with_a_wall() -> Yard {
    let mut map = yard(Clearance::new(2, 0)).unwrap();
    map.set(at(9, 9), WALL).unwrap();
    map
}

#[test]
fn a_field_is_refused_while_an_escape_is_open_for_another_start() {
    let (mut map, mut workspace) = (yard_with_a_wall(), <workspace!(rows: 10, cols: 10)>::new());
    let (inside, goals) = (map.start_at(at(9, 8)), [at(0, 0)]);
    let others = [at(0, 0), at(9, 0)].map(FieldRequest::outward);
    for request in &others {
        let own = workspace.search_field(&map, &FieldRequest::outward(inside));
        assert!(own.unwrap().cost(&map, at(0, 0)).is_some());
        for refusal in [
            workspace.search_field(&map, request).err(),
            workspace.begin_field(&map, request).err(),
        ] {
            assert!(
                matches!(refusal, Some(Error::EscapeElsewhere { cell, .. }) if cell == inside),
                "{refusal:?} for {request:?}"
            );
        }
        assert_eq!(workspace.field().err(), Some(Error::NotReady));
    }
    map.start_at(at(0, 0));
    let field = workspace
        .search_field(&map, &FieldRequest::new(&goals))
        .unwrap();
    assert_eq!(field.cost(&map, inside), None);
}

#[test]
fn an_inward_field_leads_an_escaping_robot_out() {
    let (mut map, mut workspace) = (yard_with_a_wall(), <workspace!(rows: 10, cols: 10)>::new());
    let (inside, home) = (map.start_at(at(9, 8)), [at(0, 0)]);
    let route = workspace.search(&map, &Request::new(inside, home[0]));
    let cost = route.unwrap().cost();
    let field = workspace.search_field(&map, &FieldRequest::new(&home));
    assert!(cost.is_some());
    assert_eq!(field.unwrap().cost(&map, inside), cost);
}

#[test]
fn an_inward_field_leads_no_other_robot_into_an_escape() {
    on_each_kind(12, 7, |kind, workspace| {
        let (mut rng, mut shortcuts) = (Rng::with_seed(23), 0);
        for round in 0..600 {
            let robot = random_robot(&mut rng, 4);
            let mut ground = Grid::from_fn(12, 12, |_| random_cost(&mut rng, 40));
            for _ in 0..[0, 0, 40][round % 3] {
                let barrier = (random_cell(&mut rng, &ground), Way::ALL[rng.usize(..4)]);
                ground.barriers.insert(barrier);
            }
            let closed = robot.map(&ground, None);
            let is_inside = |&cell: &_| ground.is_open(cell) && !closed.is_open(cell);
            let start = rng.choice(Vec::from_iter(ground.cells().filter(is_inside)));
            let rule = [Rule::FourWays, Rule::DIAGONAL][round % 2];
            let Some(start) = start.filter(|_| kind.serves(rule)) else {
                continue;
            };
            let (escape, goal) = (robot.escape(&ground, start), random_cell(&mut rng, &ground));
            let open = robot.map(&ground, escape);

            let mut one_way = open.clone();
            for cell in closed.cells().filter(|&it| closed.is_open(it)) {
                let ways = Way::ALL[..4]
                    .iter()
                    .filter(|it| !closed.is_open(it.from(cell)));
                one_way.barriers.extend(ways.map(|&way| (cell, way)));
            }
            let costs_on = |grid| oracle::costs_to(grid, rule, &[goal]);
            let (expected, without) = (costs_on(&one_way), costs_on(&closed));
            shortcuts += usize::from(expected != costs_on(&open));

            let bytes = byte_map(&ground);
            let stored: &dyn Map = if round % 3 < 2 { &bytes } else { &ground };
            let mut map = ClearanceMap::new(stored, robot.library(), [0; 144]).unwrap();
            map.start_at(position(start));
            let goals = [position(goal)];
            let plain = FieldRequest::new(&goals);
            let request = &diagonal(rule).map_or(plain, |lengths| plain.diagonal(lengths));
            let confirm = |field: Field| {
                let costs = Vec::from_iter(open.cells().map(|it| field.cost(&map, position(it))));
                let case = format!("{rule:?} to {goal:?}, {robot:?} {escape:?} {ground:?}");
                assert_eq!(costs, expected, "{case}");
                let mut outside = (0..144).filter(|&index| closed.costs[index] != WALL);
                assert!(outside.all(|it| costs[it] == without[it]), "{case}");
            };
            confirm(workspace.search_field(&&map, request).unwrap());
            workspace.begin_field(&map, request).unwrap();
            while workspace.advance_field(&map, request, 1) == Ok(Poll::Pending) {}
            confirm(workspace.field().unwrap());
        }
        assert!(shortcuts > 10, "{shortcuts}");
    });
}

#[test]
fn a_search_that_is_refused_for_an_escape_leaves_no_route() {
    let (mut map, mut workspace) = (yard_with_a_wall(), <workspace!(rows: 10, cols: 10)>::new());
    let request = &Request::new(at(0, 0), at(0, 5));
    assert_eq!(plan(&mut workspace, &map, request).1.len(), 6);
    map.start_at(at(9, 8));
    let refusal = workspace.search(&map, request).unwrap_err();
    assert!(refusal.to_string().contains("`start_at`"), "{refusal}");

    assert_eq!(workspace.read(&map, request, 9), Err(Error::NotReady));
    assert_eq!(workspace.route_holds(&map, request), Err(Error::NotReady));
    assert!(workspace.route(&map, request).eq([Err(Error::NotReady)]));
}
