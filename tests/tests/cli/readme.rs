//! The README's commands: a first route, and a ROS map to a picture and the emulated micro:bit.

use ignatius_tests::oracle::{Problem, Rule};
use ignatius_tests::root;

use crate::movement::confirm;
use crate::support::{Folder, Run, example, microbit};

const MAP: &str = "office.yaml --shrink 4 --clearance 1";

fn office() -> Folder {
    Folder::new()
        .with("office.yaml", example("office.yaml"))
        .with("office.png", example("office.png"))
}

fn route(folder: &Folder, options: &str) -> Run {
    folder
        .run(&format!(
            "route {MAP} --from x=0.5m,y=0.5m --to x=17.5m,y=9.5m --diagonal --waypoints {options}"
        ))
        .exits(0)
}

#[test]
fn the_manual_shows_what_its_commands_print() {
    let manual = std::fs::read_to_string(root().join("docs/cli.md")).unwrap();
    let folder = office()
        .with("courtyard.txt", example("courtyard.txt"))
        .with("maze.txt", example("maze.txt"));
    for arguments in [
        "route courtyard.txt --budget 24",
        "route maze.txt --turn-cost 2",
        &format!("pack {MAP} --from 52,7 --to 7,92 -o office.rs"),
    ] {
        let Run { out, err, .. } = folder.run(arguments).exits(0);
        let example = format!("{}\n{out}{err}```", arguments.split_once(' ').unwrap().1);
        assert!(
            manual.contains(&example),
            "docs/cli.md should show:\n{example}"
        );
    }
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

/// With several cheapest routes, a board's smaller workspace can rightly choose another.
fn confirm_route(folder: &Folder, run: Run) {
    let problem = Problem {
        rule: Rule::DIAGONAL,
        ..Problem::between((52, 7), (7, 92))
    };
    confirm(&folder.run(&format!("pack {MAP}")).grid(), problem, run);
}

#[test]
fn the_pictured_route_is_a_cheapest_one_on_plain_floor() {
    let folder = office();
    assert_eq!(
        folder.run(&format!("pack {MAP}")).grid().costs.iter().max(),
        Some(&1)
    );
    confirm_route(&folder, route(&folder, "--json"));
}

#[test]
#[ignore = "needs QEMU and the thumbv6m-none-eabi target"]
fn the_emulated_microbit_finds_as_cheap_a_route_and_reports_its_figures() {
    let folder = office().with("microbit", microbit());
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
    assert_eq!((&here["cost"], here.get("device")), (&there["cost"], None));
    confirm_route(&folder, route(&folder, "--json --emulate microbit"));
    let figures = assert_has_figures(&there);
    let plain = route(&folder, "--emulate microbit").out;
    assert!(plain.contains(&format!("\ndevice: {figures}\n")));
    assert_eq!(plain.lines().next(), route(&folder, "").out.lines().next());

    let query = "version 1\n0 office 100 60 7 52 92 7 0\n";
    let scenario = folder
        .run_with(
            &format!("route {MAP} --scenario - --diagonal --json --emulate microbit"),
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
    let on_board = |options| {
        folder.run(&format!("route office.yaml --from x=0.5m,y=0.5m --to x=17.5m,y=9.5m --emulate microbit {options}"))
    };
    let advice = on_board("").exits(3).err;
    let advice = advice.split_once("it would fit with ").expect(&advice).1;
    for options in advice.split(", or with ") {
        on_board(options).exits(0);
    }
}
