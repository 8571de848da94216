//! The README's commands: a first route, and a ROS map to a picture and the emulated micro:bit.

use std::path::Path;
use std::process::Command;

use ignatius_tests::oracle::{self, Problem};
use ignatius_tests::root;

use crate::support::{Folder, Run, example, finish};

const MAP: &str = "office.yaml --shrink 4 --clearance 1";

fn office() -> Folder {
    Folder::new()
        .with("office.yaml", example("office.yaml"))
        .with("office.png", example("office.png"))
}

fn route(folder: &Folder, options: &str) -> Run {
    folder
        .run(&format!(
            "route {MAP} --from x=0.5m,y=0.5m --to x=17.5m,y=9.5m {options}"
        ))
        .exits(0)
}

#[test]
fn the_manual_shows_what_the_first_command_prints() {
    let printed = Folder::new()
        .with("courtyard.txt", example("courtyard.txt"))
        .run("route courtyard.txt --budget 24")
        .exits(0)
        .out;
    let manual = std::fs::read_to_string(root().join("docs/cli.md")).unwrap();
    assert!(
        manual.contains(&format!("courtyard.txt --budget 24\n{printed}```")),
        "docs/cli.md should show:\n{printed}"
    );
}

#[test]
fn the_picture_is_what_its_command_draws() {
    let folder = office();
    route(&folder, "--picture p.png");
    let [drawn, committed] = [folder.path("p.png"), root().join("docs/route.png")]
        .map(|path| image::open(path).unwrap());
    assert!(
        drawn == committed,
        "docs/cli.md has the command that draws docs/route.png"
    );
}

/// With several cheapest routes, a board's smaller workspace could rightly choose another.
#[test]
fn the_route_is_the_only_cheapest_one() {
    let folder = office();
    let (grid, path) = (
        folder.run(&format!("pack {MAP}")).grid(),
        route(&folder, "--json").path(),
    );
    let problem = Problem::between((52, 7), (7, 92));
    let verdict = oracle::solve(&grid, &problem);
    oracle::replay(&grid, &problem, verdict, &path);
    for &(cell, _) in &path[1..] {
        let mut detour = grid.clone();
        detour.set(cell, 0);
        assert_ne!(
            oracle::solve(&detour, &problem),
            verdict,
            "{cell:?} can be avoided at no cost"
        );
    }
}

#[test]
#[ignore = "needs QEMU and the thumbv6m-none-eabi target"]
fn the_emulated_microbit_finds_the_same_route_and_reports_its_figures() {
    finish(
        Command::new(env!("CARGO"))
            .current_dir(root())
            .arg("build-microbit"),
        b"",
    )
    .exits(0);
    let elf = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .with_file_name("thumbv6m-none-eabi/firmware/microbit");
    let folder = office().with("microbit", std::fs::read(elf).unwrap());
    let assert_has_figures = |answer: &serde_json::Value| {
        let [instructions, stack] =
            ["instructions", "stack_bytes"].map(|name| answer["device"][name].as_u64().unwrap());
        assert!(instructions > 0 && stack > 0);
        format!("{instructions} instructions, {stack} bytes of stack")
    };

    let (here, there) = (
        route(&folder, "--json").json(),
        route(&folder, "--json --emulate microbit").json(),
    );
    assert_eq!(
        (&here["cost"], &here["path"], here.get("device")),
        (&there["cost"], &there["path"], None)
    );
    let figures = assert_has_figures(&there);
    let plain = route(&folder, "--emulate microbit").out;
    assert_eq!(
        plain.replace(&format!("device: {figures}\n"), ""),
        route(&folder, "").out
    );
    assert!(plain.contains(&figures));

    let query = "version 1\n0 office 100 60 7 52 92 7 0\n";
    let scenario = folder
        .run_with(
            &format!("route {MAP} --scenario - --json --emulate microbit"),
            query,
        )
        .exits(0)
        .json();
    assert_eq!(scenario["cost"], here["cost"]);
    assert_has_figures(&scenario);

    let judged = folder.run_with("judge 1072 --emulate microbit", example("nightmare.txt"));
    assert_eq!(
        judged
            .exits(0)
            .says(&["case 1: ", "case 2: ", "instructions"])
            .out,
        "10\n-1\n"
    );
    folder
        .run("route office.yaml --from 210,30 --emulate microbit")
        .exits(3);
}
