//! Maps that change their answers: no panic, no endless loop, and no false arrival.

use crate::{ORDERS, at};
use fastrand::Rng;
use ignatius::{
    Budget, Error, FieldRequest, Flow, FnMap, Map, Outcome, Reading, Request, Size, workspace,
};
use ignatius_tests::bridge::{Question, byte_map, cell, position};
use ignatius_tests::families::{random_grid, random_problem};
use ignatius_tests::oracle::manhattan;
use std::cell::{Cell, RefCell};

type Tight = workspace!(rows: 10, cols: 10, queue: 3, refills: 16);

#[test]
fn random_lies_end_in_an_error_or_a_whole_route() {
    let mut rng = Rng::with_seed(30);
    let mut workspace = Tight::new();
    let (mut whole, mut refused) = (0, 0);
    for _ in 0..8000 {
        let grid = random_grid(&mut rng, 10);
        let problem = random_problem(&mut rng, &grid);
        let question = Question::new(&problem);
        let request = question.request().order(ORDERS[rng.usize(..3)]);
        let (liar, rarity, reads) = (RefCell::new(rng.fork()), 1 << rng.u8(..9), Cell::new(0));
        let map = FnMap::new(byte_map(&grid).size(), |at| {
            reads.set(reads.get() + 1);
            assert!(reads.get() < 2_000_000, "an endless loop");
            let mut liar = liar.borrow_mut();
            if liar.u32(..rarity) == 0 {
                [0, 1, 2, 255][liar.usize(..4)]
            } else {
                grid.cost(cell(at))
            }
        });

        let answer = workspace.search(&map, &request).and_then(|outcome| {
            Ok((
                outcome,
                workspace
                    .route(&map, &request)
                    .collect::<Result<Vec<_>, _>>()?,
            ))
        });
        match answer {
            Ok((outcome, steps)) if outcome.cost().is_some() => {
                let last = steps.last().unwrap();
                assert_eq!(
                    (steps[0].cell, Some(last.cost)),
                    (position(problem.start), outcome.cost())
                );
                assert!(
                    steps
                        .array_windows()
                        .all(|[a, b]| manhattan(cell(a.cell), cell(b.cell)) == 1)
                );
                match outcome {
                    Outcome::Nearest { cell, .. } => assert_eq!(last.cell, cell),
                    _ => assert_eq!(problem.gap(cell(last.cell)), 0),
                }
                whole += 1;
            }
            Ok((_, steps)) => assert_eq!(steps, []),
            Err(error) => {
                assert!(
                    matches!(error, Error::MapChanged | Error::StartOnWall { .. }),
                    "{error}"
                );
                refused += 1;
            }
        }

        let goals: Vec<_> = problem.goals.iter().copied().map(position).collect();
        if let Ok(field) = workspace.search_field(&map, &FieldRequest::new(&goals)) {
            let next = |&here: &_| {
                if let Flow::Move { cell, .. } = field.flow(here) {
                    Some(cell)
                } else {
                    None
                }
            };
            assert!(
                std::iter::successors(Some(position(problem.start)), next)
                    .nth(100)
                    .is_none(),
                "a field with a loop"
            );
        }
    }
    assert!(
        whole > 1000 && refused > 1000,
        "{whole} whole and {refused} refused"
    );
}

#[test]
fn openings_that_vanish_when_entered_are_noticed() {
    // Any pattern of reads may be the one that shows a cell to a rebuild and hides it afterwards.
    let mut noticed = 0;
    for (period, pattern) in
        (2..9).flat_map(|period| (0..1u32 << period).map(move |pattern| (period, pattern)))
    {
        let reads = Cell::new(0);
        let map = FnMap::new(Size::new(10, 10), |cell| {
            reads.set(reads.get() + 1);
            assert!(reads.get() < 1_000_000, "an endless loop");
            if cell.col == 0 {
                2
            } else {
                (pattern >> (reads.get() % period) & 1) as u8
            }
        });
        let goals: Vec<_> = (0..10).map(|row| at(row, 0)).collect();
        noticed += u32::from(
            Tight::new()
                .search_field(&map, &FieldRequest::new(&goals))
                .is_err(),
        );
    }
    assert!(noticed > 0);
}

/// The columns read along a corridor whose third cell costs `later` once the search is over.
fn columns_after_change(later: u8, request: Request) -> Vec<Result<u16, Error>> {
    let third = Cell::new(2);
    let map = FnMap::new(
        Size::new(1, 5),
        |cell| if cell.col == 2 { third.get() } else { 1 },
    );
    let mut workspace = Tight::new();
    assert!(workspace.search(&map, &request).unwrap().cost().is_some());
    third.set(later);
    let columns = workspace
        .route(&map, &request)
        .map(|step| Ok(step?.cell.col))
        .collect();
    third.set(2);
    assert_eq!(
        workspace.read(&map, &request, 99),
        Err(Error::MapChanged),
        "a broken route stays so"
    );
    workspace.rewind();
    assert!(matches!(
        workspace.read(&map, &request, 99),
        Ok(Reading::Step(_))
    ));
    columns
}

#[test]
fn a_changed_route_breaks_off_before_its_last_step() {
    const BROKEN: Result<u16, Error> = Err(Error::MapChanged);
    let request = Request::new(at(0, 0), at(0, 4));
    assert_eq!(columns_after_change(0, request), [Ok(0), Ok(1), BROKEN]);
    assert_eq!(
        columns_after_change(1, request),
        [Ok(0), Ok(1), Ok(2), Ok(3), BROKEN]
    );
    assert_eq!(
        columns_after_change(3, request),
        [Ok(0), Ok(1), Ok(2), BROKEN]
    );
    let refills = [at(0, 2)];
    assert_eq!(
        columns_after_change(3, request.budget(Budget::new(3).refills(&refills))),
        [Ok(0), Ok(1), BROKEN]
    );
}

#[test]
fn lists_that_change_midway_cause_no_panic() {
    let mut rng = Rng::with_seed(31);
    let mut workspace = Tight::new();
    for _ in 0..3000 {
        let grid = random_grid(&mut rng, 10);
        let mut problem = random_problem(&mut rng, &grid);
        let map = crate::Counted::new(&grid);
        workspace
            .begin(&map, &Question::new(&problem).request())
            .unwrap();
        let has_ended = (0..100_000).any(|_| {
            let refills = problem
                .battery
                .iter_mut()
                .flat_map(|battery| &mut battery.refills);
            for listed in problem.goals[1..].iter_mut().chain(refills) {
                if rng.u8(..20) == 0 {
                    *listed = (rng.usize(..=grid.rows), rng.usize(..=grid.cols));
                }
            }
            let question = Question::new(&problem);
            match workspace.advance(&map, &question.request(), 40) {
                Ok(progress) if progress.is_pending() => false,
                Ok(_) => !matches!(
                    workspace.read(&map, &question.request(), 40),
                    Ok(Reading::Step(_) | Reading::Pending)
                ),
                Err(_) => true,
            }
        });
        assert!(has_ended);
    }
}
