//! Any bytes as a judge's input and, after a `|`, as somebody's answer to it: no panic, and every case is whole.
#![no_main]

use ignatius::{TimerCell, Workspace100x100};
use ignatius_cli::judge::cases::{Case, Cases, Problem};
use ignatius_cli::judge::timeline::{check_moves, check_timeline};
use ignatius_cli::map::grid::last_cell;
use ignatius_cli::read::lines::Lines;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == b'|');
    let (input, answer) = (
        parts.next().unwrap_or_default(),
        parts.next().unwrap_or_default(),
    );
    for problem in [Problem::Princess, Problem::Nightmare] {
        let mut cases = Cases::new(Lines::new(input), problem);
        let mut answer = Lines::new(answer);
        while let Ok(Some(case)) = cases.next_case() {
            let _ = match case {
                Case::Princess(grid) => {
                    let request =
                        ignatius::Request::new(grid.default_start(), last_cell(grid.size));
                    let outcome = Workspace100x100::new().search(&grid.map(), &request);
                    check_timeline(
                        &mut answer,
                        &grid,
                        outcome.ok().and_then(|outcome| outcome.cost()),
                    )
                }
                Case::Nightmare(size, cells) => {
                    assert_eq!(cells.len(), size.cells() as usize);
                    assert_eq!(
                        cells
                            .iter()
                            .filter(|&&cell| cell == TimerCell::Start)
                            .count(),
                        1
                    );
                    check_moves(&mut answer, Some(4))
                }
            };
        }
    }
});
