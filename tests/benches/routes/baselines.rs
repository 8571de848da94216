//! The searches to beat, each written as one would for speed on a desktop. Memory is reused
//! between searches, and each also walks its route, without storing it.

use ignatius_tests::grid::{Cell, Grid, Nightmare};
use ignatius_tests::oracle::{Problem, manhattan};
use pathfinding::prelude::{astar, dijkstra};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

/// Flat arrays and the standard binary heap, with key and cell packed in one word.
#[derive(Default)]
pub struct FlatHeap {
    distance: Vec<u32>,
    came_from: Vec<u8>,
    heap: BinaryHeap<Reverse<u64>>,
}

impl FlatHeap {
    /// A* if `DIRECTED`, with ties going to the cell nearer the goal; else Dijkstra.
    pub fn search<const DIRECTED: bool>(&mut self, grid: &Grid, problem: &Problem) -> Option<u64> {
        let (start, goal, cols) = (problem.start, problem.goals[0], grid.cols);
        let left = |cell| {
            if DIRECTED {
                manhattan(cell, goal) as u64
            } else {
                0
            }
        };
        let entry = |cell: Cell, distance: u32| {
            Reverse(
                (u64::from(distance) + left(cell)) << 36
                    | left(cell) << 24
                    | (cell.0 << 12 | cell.1) as u64,
            )
        };
        self.distance.clear();
        self.distance.resize(grid.costs.len(), u32::MAX);
        self.came_from.resize(grid.costs.len(), 0);
        self.heap.clear();
        self.distance[start.0 * cols + start.1] = 0;
        self.heap.push(entry(start, 0));
        while let Some(Reverse(top)) = self.heap.pop() {
            let (row, col) = ((top >> 12 & 0xFFF) as usize, (top & 0xFFF) as usize);
            let index = row * cols + col;
            let distance = ((top >> 36) - (top >> 24 & 0xFFF)) as u32;
            if distance > self.distance[index] {
                continue;
            }
            if (row, col) == goal {
                walk_back(&self.came_from, cols, start.0 * cols + start.1, index);
                return Some(distance.into());
            }
            let mut relax = |next: usize, cell: Cell, way: u8| {
                let cost = u32::from(grid.costs[next]);
                if cost != 0 && distance + cost < self.distance[next] {
                    self.distance[next] = distance + cost;
                    self.came_from[next] = way;
                    self.heap.push(entry(cell, distance + cost));
                }
            };
            if row > 0 {
                relax(index - cols, (row - 1, col), 1);
            }
            if col > 0 {
                relax(index - 1, (row, col - 1), 2);
            }
            if row + 1 < grid.rows {
                relax(index + cols, (row + 1, col), 3);
            }
            if col + 1 < cols {
                relax(index + 1, (row, col + 1), 4);
            }
        }
        None
    }
}

#[inline]
fn walk_back(came_from: &[u8], cols: usize, start: usize, mut index: usize) {
    let back = [0, cols, 1, cols.wrapping_neg(), usize::MAX];
    while index != start {
        index = black_box(index.wrapping_add(back[usize::from(came_from[index])]));
    }
}

const SIDE: usize = 100;
const CELLS: usize = SIDE * SIDE;

/// Dijkstra on a bucket queue for 100x100 maps with costs below 16, in about 30 KB: a byte of
/// state and a list link for each cell, so that the queue cannot fill.
pub struct PlainBuckets {
    came_from: [u8; CELLS],
    next: [u16; CELLS],
}

impl PlainBuckets {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            came_from: [0; CELLS],
            next: [0; CELLS],
        })
    }

    pub fn search(&mut self, grid: &Grid, problem: &Problem) -> Option<u64> {
        const END: u16 = u16::MAX;
        let costs: &[u8; CELLS] = grid.costs.as_slice().try_into().unwrap();
        let [start, goal] = [problem.start, problem.goals[0]].map(|(row, col)| row * SIDE + col);
        let mut heads = [END; 16];
        self.came_from.fill(0);
        self.came_from[start] = 5;
        self.next[start] = END;
        heads[0] = start as u16;
        let (mut now, mut queued) = (0, 1);
        while queued > 0 {
            while heads[now % 16] == END {
                now += 1;
            }
            let index = usize::from(heads[now % 16]);
            heads[now % 16] = self.next[index];
            queued -= 1;
            if index == goal {
                walk_back(&self.came_from, SIDE, start, goal);
                return Some(now as u64);
            }
            let mut reach = |next: usize, way: u8| {
                if self.came_from[next] == 0 && costs[next] != 0 {
                    self.came_from[next] = way;
                    let head = &mut heads[(now + usize::from(costs[next])) % 16];
                    self.next[next] = std::mem::replace(head, next as u16);
                    queued += 1;
                }
            };
            if index >= SIDE {
                reach(index - SIDE, 1);
            }
            if index % SIDE > 0 {
                reach(index - 1, 2);
            }
            if index < CELLS - SIDE {
                reach(index + SIDE, 3);
            }
            if index % SIDE < SIDE - 1 {
                reach(index + 1, 4);
            }
        }
        None
    }
}

/// Small nodes hash faster.
type Node = (u16, u16);

fn node((row, col): Cell) -> Node {
    (row as u16, col as u16)
}

fn moves(grid: &Grid, (row, col): Node) -> impl Iterator<Item = (Node, u32)> {
    grid.neighbours((row.into(), col.into()))
        .map(|cell| {
            (
                node(cell),
                u32::from(grid.costs[cell.0 * grid.cols + cell.1]),
            )
        })
        .filter(|&(_, cost)| cost != 0)
}

fn estimate(from: Node, to: Node) -> u32 {
    u32::from(from.0.abs_diff(to.0) + from.1.abs_diff(to.1))
}

pub fn pathfinding_dijkstra(grid: &Grid, problem: &Problem) -> Option<u64> {
    let goal = node(problem.goals[0]);
    let found = dijkstra(
        &node(problem.start),
        |&at| moves(grid, at),
        |&at| at == goal,
    );
    Some(black_box(found)?.1.into())
}

pub fn pathfinding_astar(grid: &Grid, problem: &Problem) -> Option<u64> {
    let goal = node(problem.goals[0]);
    let found = astar(
        &node(problem.start),
        |&at| moves(grid, at),
        |&at| estimate(at, goal),
        |&at| at == goal,
    );
    Some(black_box(found)?.1.into())
}

/// A* over (cell, charge).
pub fn pathfinding_budget(grid: &Grid, problem: &Problem) -> Option<u64> {
    let battery = problem.battery.as_ref()?;
    let mut is_refill = vec![false; grid.costs.len()];
    for &(row, col) in &battery.refills {
        is_refill[row * grid.cols + col] = true;
    }
    let standing = |at: Node, charge: u32| {
        let refills = is_refill[usize::from(at.0) * grid.cols + usize::from(at.1)];
        (at, if refills { battery.capacity } else { charge })
    };
    let goal = node(problem.goals[0]);
    let found = astar(
        &standing(node(problem.start), battery.charge),
        |&(at, charge)| {
            moves(grid, at).filter_map(move |(next, cost)| {
                Some((standing(next, charge.checked_sub(cost)?), cost))
            })
        },
        |&(at, _)| estimate(at, goal),
        |&(at, _)| at == goal,
    );
    Some(black_box(found)?.1.into())
}

/// Breadth-first search of an 8x8 maze, cell by cell, in fixed arrays. A cell is entered again
/// only with more time left than before.
pub fn timer_by_cells(maze: &Nightmare, start: usize) -> Option<u64> {
    let codes: &[u8; 64] = maze.codes.as_slice().try_into().unwrap();
    let mut most_left = [0u8; 64];
    let mut queue = [(0u8, 0u8, 0u8); 64 * 5];
    (queue[0], most_left[start]) = ((start as u8, 5, 0), 5);
    let (mut front, mut back) = (0, 1);
    while front < back {
        let (index, left, moves) = queue[front];
        front += 1;
        let index = usize::from(index);
        let ways = [
            (index >= 8, index.wrapping_sub(8)),
            (index % 8 > 0, index.wrapping_sub(1)),
            (index < 56, index + 8),
            (index % 8 < 7, index + 1),
        ];
        for (on_map, next) in ways {
            if !on_map || codes[next] == Nightmare::WALL {
                continue;
            }
            if codes[next] == Nightmare::EXIT {
                return Some(u64::from(moves) + 1);
            }
            let left = if codes[next] == Nightmare::RESET {
                5
            } else {
                left - 1
            };
            if left > most_left[next] {
                most_left[next] = left;
                queue[back] = (next as u8, left, moves + 1);
                back += 1;
            }
        }
    }
    None
}
