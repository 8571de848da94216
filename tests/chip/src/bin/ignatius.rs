//! Answers the benchmark's jobs with Ignatius.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::black_box;
use ignatius::{
    Budget, Map, Order, PackedMap, Position, Request, Size, Storage, Workspace, Workspace100x100,
    workspace, workspace_bytes,
};
use ignatius_chip::job::{self, Cell, Job, Memory, Rule, Search};
use ignatius_chip::qemu::{self, Report};

type WithRefills = workspace!(rows: 100, cols: 100, refills: 32);
type Larger = workspace!(rows: 100, cols: 100, queue: longest_queue(12 * 1024));

const fn longest_queue(bytes: usize) -> usize {
    let mut queue = 2;
    while workspace_bytes(Size::new(100, 100), queue + 1, 0) <= bytes {
        queue += 1;
    }
    queue
}

#[cortex_m_rt::entry]
fn main() -> ! {
    qemu::serve(answer)
}

fn position(&(row, col): &Cell) -> Position {
    Position::new(row, col)
}

fn answer(job: &Job) -> Report {
    let Search::Ignatius(memory, order) = job.search else {
        panic!("{:?} is a peer", job.search);
    };
    let goals: Vec<_> = job.goals.iter().map(position).collect();
    let refills = job.battery.iter().flat_map(|(_, refills)| refills);
    let refills: Vec<_> = refills.map(position).collect();
    let mut request = Request::to_any(position(&job.start), &goals)
        .nearest(job.nearest)
        .order(match order {
            job::Order::Auto => Order::Auto,
            job::Order::Directed => Order::Directed,
            job::Order::Undirected => Order::Undirected,
        });
    if let Some((capacity, _)) = job.battery {
        request = request.budget(Budget::new(capacity).refills(&refills));
    }
    assert_eq!(job.rule, Rule::FourWays);

    let pair = |costs: &[u8]| costs[0] | costs.get(1).unwrap_or(&0) << 4;
    let half_bytes: Vec<u8> = job.costs.chunks(2).map(pair).collect();
    let map = &PackedMap::new(Size::new(job.rows, job.cols), &half_bytes).unwrap();
    match memory {
        Memory::Kib8 if refills.is_empty() => route(Workspace100x100::new(), map, &request),
        Memory::Kib8 => route(WithRefills::new(), map, &request),
        Memory::Kib12 => route(Larger::new(), map, &request),
    }
}

#[inline(never)]
fn route(workspace: Workspace<impl Storage>, map: &impl Map, request: &Request) -> Report {
    let mut workspace = Box::new(workspace);
    let (map, request) = black_box((map, request));
    let (outcome, search) = qemu::measure(|| workspace.search(map, request));
    let (last, reading) = qemu::measure(|| workspace.route(map, request).last());
    let cost = outcome.unwrap().cost();
    assert_eq!(
        last.map(|step| step.unwrap().cost),
        cost,
        "the route's cost"
    );
    Report {
        cost,
        search,
        reading,
        bytes: size_of_val(&*workspace),
    }
}
