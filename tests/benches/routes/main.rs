//! Times search plus reading the route, beside other searches on the same maps.
//!
//! Every search is first held to the oracle on every map. One iteration is one map, and each
//! sample goes through all the maps of its suite, so that no branch predictor learns one.

mod baselines;
mod suites;

use criterion::{Criterion, SamplingMode};
use ignatius_tests::families::Family;
use std::hint::black_box;
use std::time::{Duration, Instant};
use suites::Suite;

const MOVING_AI: [&str; 5] = [
    "random-32-32-10",
    "room-64-64-8",
    "warehouse-10-20-10-2-1",
    "64room_000",
    "random512-10-0",
];

fn main() {
    let mut all: Vec<Suite> = Family::ALL.map(suites::family).into();
    all.extend([suites::budget(32), suites::budget(150), suites::timer()]);
    if std::env::var_os("IGNATIUS_TEST_DATA").is_some() {
        all.extend(MOVING_AI.map(suites::moving_ai));
    } else {
        eprintln!("skipping the Moving AI maps: IGNATIUS_TEST_DATA is not set");
    }
    all.iter_mut().for_each(check);

    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for suite in &mut all {
        time(&mut criterion, suite);
    }
}

fn check(suite: &mut Suite) {
    for (name, search) in &mut suite.searches {
        for (number, &expected) in suite.expected.iter().enumerate() {
            assert_eq!(
                search(number),
                expected,
                "{name} on map {number} of {}",
                suite.name
            );
        }
    }
}

fn time(criterion: &mut Criterion, suite: &mut Suite) {
    let maps = suite.expected.len();
    let mut group = criterion.benchmark_group(&suite.name);
    group.sampling_mode(SamplingMode::Flat);
    for (name, search) in &mut suite.searches {
        group.bench_function(*name, |bencher| {
            bencher.iter_custom(|iterations| {
                let searches = (iterations as usize).next_multiple_of(maps);
                let began = Instant::now();
                for number in (0..maps).cycle().take(searches) {
                    black_box(search(number));
                }
                began.elapsed().mul_f64(iterations as f64 / searches as f64)
            });
        });
    }
    group.finish();
}
