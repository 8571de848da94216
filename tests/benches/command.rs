//! What the `ignatius` command adds to its searches, and how it scales. Each time is the best of
//! several runs; peak memory comes from GNU `time`.

use fastrand::Rng;
use ignatius::{Request, workspace};
use ignatius_tests::bridge::{byte_map, position};
use ignatius_tests::families::Family;
use ignatius_tests::grid::Grid;
use ignatius_tests::{cli, cli_path};
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("input.txt");
    let mut rng = Rng::with_seed(1026);

    let grids: Vec<Grid> = (0..1000)
        .map(|_| Family::Uniform.grid(&mut rng, 100, 100))
        .collect();
    std::fs::write(
        &file,
        grids.iter().map(Grid::to_hdu1026).collect::<String>(),
    )
    .unwrap();
    let whole = best_seconds(|| run(&["judge", "1026"], &file));
    let mut workspace = <workspace!(rows: 100, cols: 100, queue: 4096)>::new();
    let searches = best_seconds(|| {
        for grid in &grids {
            let request = Request::new(position((0, 0)), position(grid.last_cell()));
            black_box(workspace.search(&byte_map(grid), &request).unwrap());
        }
    });
    println!(
        "judge 1026, 1,000 uniform maps: {:.0} ms, {:.2} times its searches",
        whole * 1e3,
        whole / searches
    );

    for side in [632, 2000, 4096] {
        std::fs::write(
            &file,
            Family::Uniform.grid(&mut rng, side, side).to_hdu1026(),
        )
        .unwrap();
        let cells = (side * side) as f64;
        let nanoseconds = best_seconds(|| run(&["route", "--json"], &file)) * 1e9 / cells;
        let memory = peak_bytes(&file).map_or("unknown memory (no GNU time)".to_owned(), |bytes| {
            format!("{:.1} bytes", bytes / cells)
        });
        println!("route, uniform {side}x{side}: {nanoseconds:.1} ns and {memory} a cell");
    }
}

fn run(arguments: &[&str], file: &Path) {
    assert!(
        cli()
            .args(arguments)
            .arg(file)
            .stdout(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
}

fn best_seconds(mut job: impl FnMut()) -> f64 {
    let timed = |_| {
        let began = Instant::now();
        job();
        began.elapsed().as_secs_f64()
    };
    (0..7).map(timed).fold(f64::MAX, f64::min)
}

fn peak_bytes(file: &Path) -> Option<f64> {
    let output = Command::new("time")
        .args(["-f", "%M"])
        .arg(cli_path())
        .args(["route", "--json"])
        .arg(file)
        .output()
        .ok()?;
    let kibibytes: f64 = String::from_utf8(output.stderr).ok()?.trim().parse().ok()?;
    Some(kibibytes * 1024.0)
}
