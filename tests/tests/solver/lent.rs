//! Workspaces whose queue has a length that is known only at run time.

use crate::{Counted, agree};
use fastrand::Rng;
use ignatius::{Map, Order, RefillRecord, Workspace, mark_bytes, queue_words};
use ignatius_tests::bridge::Question;
use ignatius_tests::grid::Grid;
use ignatius_tests::mixes;
use ignatius_tests::oracle::{self, Problem, Rule};

#[test]
fn any_length_is_exact_whatever_the_memory_held() {
    let mut rng = Rng::with_seed(50);
    for (grid, problem) in mixes::questions(51, 3000, 14, mixes::any_rule) {
        let mut marks: Vec<_> = (0..mark_bytes(grid.size())).map(|_| rng.u8(..)).collect();
        let longest = 4 << rng.u8(..7);
        let words = rng.usize(queue_words(2)..queue_words(longest));
        let mut queue: Vec<_> = (0..words).map(|_| rng.u16(..)).collect();
        let mut refills = [RefillRecord::new(); 16];
        let mut workspace = Workspace::lend_slices(&mut marks, &mut queue, &mut refills).unwrap();
        agree(&mut workspace, &grid, &problem);
    }
}

#[test]
fn a_queue_holds_more_than_65_535_entries() {
    // All 80,000 goals are queued at once, and each has costly cells left to enter.
    let mut grid = Grid::from_fn(400, 800, |(row, col)| 2 + ((7 * row + 13 * col) % 11) as u8);
    let is_goal = |&(row, col): &(usize, usize)| row % 2 == 0 && col % 2 == 0;
    grid.set((399, 799), 255);
    grid.set((399, 798), 255);
    grid.set((398, 799), 255);
    let heading = None;
    for rule in [
        Rule::FourWays,
        Rule::DIAGONAL,
        Rule::Turns { cost: 3, heading },
    ] {
        let problem = Problem {
            start: (399, 799),
            goals: grid
                .cells()
                .filter(is_goal)
                .filter(|&cell| cell != (398, 798))
                .collect(),
            rule,
            ..Problem::default()
        };
        let question = Question::new(&problem);
        let request = question.request().order(Order::Undirected);
        let [short, long, longer] = [65_535, 400_000, 800_000].map(|entries| {
            let mut marks = vec![0; mark_bytes(grid.size())];
            let mut queue = vec![0; queue_words(entries)];
            let mut workspace = Workspace::lend_slices(&mut marks, &mut queue, &mut []).unwrap();
            let map = Counted::new(&grid);
            let cost = workspace.search(&map, &request).unwrap().cost();
            let last = workspace.route(&map, &request).last().unwrap().unwrap();
            assert_eq!(Some(last.cost), cost);
            (cost, map.reads.get())
        });
        let ends = oracle::costs_from(&grid, &problem);
        let to_goals = problem
            .goals
            .iter()
            .map(|(row, col)| ends[row * grid.cols + col]);
        let expected = to_goals.min().unwrap();
        assert_eq!([short.0, long.0], [expected; 2], "{rule:?}");
        assert_eq!(long, longer, "{rule:?}");
        assert!(long.1 < short.1, "{rule:?}: {long:?} against {short:?}");
    }
}
