//! Today's command with a released board, and the released command with today's firmware.
//!
//! `released.txt` holds what the two released ends said to each other. Each is played back here.

use std::process::Output;

use ignatius_wire::{Command, Reply};
use serde_json::Value;

use crate::rig::scramble::{replies, seal};
use crate::rig::{Cable, Device, Passing, Target, eventually, failure, stderr};

/// One run of the command.
struct Recording {
    arguments: &'static str,
    input: String,
    /// Each command's message, and its reply's.
    exchanges: Vec<(Vec<u8>, Vec<u8>)>,
    exit_code: i32,
    /// The start of its output.
    prints: &'static str,
}

fn recordings() -> Vec<Recording> {
    let recording = |block: &'static str| {
        let all = |key| {
            block
                .lines()
                .filter_map(move |line| Some(line.strip_prefix(key)?.trim()))
        };
        let bytes = |line: &str| {
            let byte = |hex| u8::from_str_radix(hex, 16).unwrap();
            line.split(' ').map(byte).collect::<Vec<_>>()
        };
        Recording {
            arguments: all("run").collect::<Vec<_>>()[0],
            input: all("map").flat_map(|line| [line, "\n"]).collect(),
            exchanges: all("host")
                .map(bytes)
                .zip(all("board").map(bytes))
                .collect(),
            exit_code: all("exit").collect::<String>().parse().unwrap(),
            prints: all("prints").collect::<Vec<_>>()[0],
        }
    };
    let blocks = include_str!("released.txt").split("\n\n").skip(1);
    let recordings: Vec<_> = blocks.map(recording).collect();
    assert_eq!(recordings.len(), 8);
    recordings
}

/// Runs the command against a board that knows only the exchanges of `recording`.
fn on_released_board(recording: &Recording, arguments: &str, input: &str) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let mut owed = Vec::new();
    // The mock board only sets the pace: each of its replies is replaced.
    let play_back = |passing: &Passing<'_>| {
        let Some(command) = passing.command else {
            let reply = owed.iter().find(|(id, _)| *id == passing.id);
            return reply.map_or(Vec::new(), |&(id, reply)| seal(b'R', id, reply));
        };
        // The released board gave the same welcome to every version from 1 up.
        let command = match command {
            Command::Hello { .. } => Command::Hello { version: 1 },
            other => other,
        };
        let message = postcard::to_extend(&command, Vec::new()).unwrap();
        let known = recording
            .exchanges
            .iter()
            .find(|(asked, _)| *asked == message);
        let (_, reply) = known.unwrap_or_else(|| panic!("the release never sent {command:?}"));
        owed.push((passing.id, &reply[..]));
        passing.intact()
    };
    Cable::with(&Device::boot(Target::Desktop), play_back, |cable| {
        let mut command = ignatius_tests::cli();
        command.args(arguments.split(' ')).arg(file.path());
        command.arg("--port").arg(&cable.path).output().unwrap()
    })
}

#[test]
fn a_released_board_answers_the_jobs_that_it_knows() {
    for recording in recordings() {
        let output = on_released_board(&recording, recording.arguments, &recording.input);
        let code = output.status.code();
        assert_eq!(code, Some(recording.exit_code), "{}", stderr(&output));
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(printed.starts_with(recording.prints), "{printed}");
    }
}

#[test]
fn a_released_boards_route_is_straightened_and_has_waypoints() {
    // The board's own route across this open floor turns twice.
    let open_floor = &recordings()[0];
    let output = on_released_board(open_floor, "route --json --waypoints", &open_floor.input);
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(json["turns"], 1);
    assert_eq!(json["waypoints"].as_array().unwrap().len(), 2);
}

#[test]
fn a_new_job_on_a_released_board_advises_flashing_it_again() {
    let any = &recordings()[0];
    for (arguments, input) in [
        ("route --diagonal", "S.G\n"),
        ("route --turn-cost 0", "S.G\n"),
        ("route --budget 9 --reserve 1", "S.G\n"),
        ("route", "o---o---o\n| S   G |\no---o---o\n"),
    ] {
        failure(&on_released_board(any, arguments, input), "flash it again");
    }
}

/// A reply, less what may differ between builds: the time taken, the limits, and the order of the
/// moves of one of several cheapest routes.
fn essence(reply: Reply<'_>) -> String {
    match reply {
        Reply::Welcome { version, .. } => format!("version {version}"),
        Reply::Solved { outcome, .. } => format!("{outcome:?}"),
        Reply::Moves { moves, last } => {
            let mut moves = moves.to_vec();
            moves.sort_unstable();
            format!("{moves:?} {last}")
        }
        other => format!("{other:?}"),
    }
}

fn the_released_command_gets_the_answers_that_it_got(target: Target) {
    let device = Device::boot(target);
    device.demo_text();
    let exchanges = recordings().into_iter().flat_map(|run| run.exchanges);
    for (id, (command, recorded)) in (0..).zip(exchanges) {
        device.send(&seal(b'C', id, &command));
        let (mut bytes, mut answer) = (Vec::new(), None);
        let answer = eventually("a reply", || {
            bytes.extend(device.receive());
            replies(&bytes, |_, reply| answer = Some(essence(reply)));
            answer.take()
        });
        let recorded = essence(postcard::from_bytes(&recorded).unwrap());
        assert_eq!(answer, recorded, "for {command:?}");
    }
}

everywhere!(the_released_command_gets_the_answers_that_it_got);
