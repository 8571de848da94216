//! C programs on the emulated Cortex-M0, and what the library costs them.

use crate::tools::{compiler, folder, library, pack, run};
use ignatius_tests::families::Family;
use ignatius_tests::grid::Grid;
use ignatius_tests::oracle::{self, Problem};
use ignatius_tests::root;
use object::{Object, ObjectSection, ObjectSymbol};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

/// With the compiler's routines that it calls, such as `memcpy`.
const MAX_CODE_BYTES: u64 = 10 * 1024;
const MAX_STACK_BYTES: u64 = 1024;

pub const CORTEX_M0: Chip = Chip {
    target: "thumbv6m-none-eabi",
    flags: "-mcpu=cortex-m0 -mthumb",
};
const CORTEX_M4F: Chip = Chip {
    target: "thumbv7em-none-eabihf",
    flags: "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16",
};

pub struct Chip {
    pub target: &'static str,
    pub flags: &'static str,
}

impl Chip {
    fn link(&self, source: &str, folder: &Path) -> PathBuf {
        let program = folder.join("program");
        run(compiler("arm-none-eabi-gcc")
            .current_dir(root())
            .args(self.flags.split(' '))
            .args([
                "-std=c99",
                "-Os",
                "-ffreestanding",
                "-nostdlib",
                "-Wl,--gc-sections",
            ])
            .args(["-Ttests/c/chip/board.ld", "tests/c/chip/board.c", source])
            .arg(library(Some(self.target)))
            .arg("-I")
            .arg(folder)
            .arg("-o")
            .arg(&program));
        program
    }
}

/// The numbers that the program prints, by name.
pub fn emulate(program: &Path) -> BTreeMap<String, u64> {
    let options = "-M microbit -display none -monitor none -serial null -chardev stdio,id=out \
                   -semihosting-config enable=on,chardev=out -kernel";
    let printed = run(Command::new("qemu-system-arm")
        .args(options.split(' '))
        .arg(program));
    let entry = |line: &str| {
        let (name, number) = line.split_once(' ').unwrap();
        (name.to_owned(), u64::from_str_radix(number, 16).unwrap())
    };
    printed.lines().map(entry).collect()
}

/// Writes packed.h, and gives the cost from corner to corner.
pub fn pack_grid(grid: &Grid, options: &[&str], folder: &Path) -> u64 {
    let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(",") + "\n";
    let map = folder.join("map.csv");
    std::fs::write(
        &map,
        grid.costs.chunks(grid.cols).map(row).collect::<String>(),
    )
    .unwrap();
    pack(&map, options, &folder.join("packed.h"));
    oracle::solve(grid, &Problem::corner_to_corner(grid))
        .cost()
        .unwrap()
}

fn plain_route(name: &str, grid: &Grid, options: &[&str]) -> (PathBuf, BTreeMap<String, u64>) {
    let folder = folder(name);
    let cost = pack_grid(grid, options, &folder);
    let program = CORTEX_M0.link("tests/c/chip/plain_route.c", &folder);
    let printed = emulate(&program);
    assert_eq!([printed["cost"], printed["walked"]], [cost; 2], "{name}");
    (program, printed)
}

fn library_bytes(program: &Path) -> u64 {
    let bytes = std::fs::read(program).unwrap();
    let elf = object::File::parse(&*bytes).unwrap();
    elf.section_by_name(".library").unwrap().size()
}

/// In lower case. They hold the names of their modules.
fn symbols(program: &Path) -> String {
    let bytes = std::fs::read(program).unwrap();
    let elf = object::File::parse(&*bytes).unwrap();
    let names: Vec<_> = elf.symbols().map(|symbol| symbol.name().unwrap()).collect();
    names.join("\n").to_lowercase()
}

fn first_grid(family: Family) -> Grid {
    family.cases().next().unwrap().0
}

#[test]
#[ignore = "needs the thumbv6m target, GCC for Arm and QEMU"]
fn a_plain_route_on_a_packed_map_has_the_right_cost_and_fits_its_flash() {
    let half_bytes = first_grid(Family::Monsters);
    let bytes = Grid::from_fn(100, 100, |cell| 25 * half_bytes.cost(cell));
    for (name, grid) in [("half-bytes", half_bytes), ("bytes", bytes)] {
        let (program, printed) = plain_route(name, &grid, &[]);
        let (code, stack, memory) = (library_bytes(&program), printed["stack"], printed["memory"]);
        println!("{name}: {code} bytes of code, {stack} of stack, {memory} of memory");
        assert!((4096..=MAX_CODE_BYTES).contains(&code), "{code} bytes");
        assert!((256..=MAX_STACK_BYTES).contains(&stack), "{stack} bytes");
    }
}

#[test]
#[ignore = "needs the thumbv6m target, GCC for Arm and QEMU"]
fn a_map_packed_as_bits_has_the_right_cost() {
    let monsters = first_grid(Family::Monsters);
    let grid = Grid::from_fn(100, 100, |cell| monsters.cost(cell).min(1));
    let (program, _) = plain_route("bits", &grid, &["--bits"]);
    println!("bits: {} bytes of code", library_bytes(&program));
    assert!(symbols(&program).contains("jump"));
}

#[test]
#[ignore = "needs the thumbv6m target, GCC for Arm and QEMU"]
fn a_program_links_only_what_it_names_and_never_a_panic() {
    let whole = CORTEX_M0.link("tests/consumer-2/c/consumer.c", &folder("whole"));
    emulate(&whole);
    println!("everything: {} bytes of code", library_bytes(&whole));
    let (plain, _) = plain_route("plain", &first_grid(Family::Uniform), &[]);
    let (whole, plain) = (symbols(&whole), symbols(&plain));
    let parts = "eight_ways turns budget nearest field jump maze straightener smoother";
    for part in parts.split(' ') {
        assert!(whole.contains(part) && !plain.contains(part), "{part}");
    }
    assert!(
        !whole.contains("panic") && !whole.contains("unwind"),
        "{whole}"
    );
}

#[test]
#[ignore = "needs the bare-metal targets and GCC for Arm"]
fn the_library_builds_for_the_other_chips() {
    CORTEX_M4F.link("tests/consumer-2/c/consumer.c", &folder("cortex-m4f"));
    assert!(library(Some("riscv32imac-unknown-none-elf")).exists());
}
