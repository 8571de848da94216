//! Exact grid route planning for microcontrollers: no allocator, no panic, and memory that is
//! fixed at compile time.
//!
//! A [`Map`] is a rectangle of cells, each a wall or a cost of 1 to 255 that is paid on entering
//! it. A [`Workspace`] answers a [`Request`] with an [`Outcome`], and then gives the route one
//! [`Step`] at a time. Moves go up, down, left and right, unless the request says otherwise.
//!
//! ```
//! use ignatius::{TextMap, Position, Request, Workspace100x100, text_map};
//!
//! const YARD: TextMap = text_map!(
//!     "..9.
//!      .#..
//!      ...."
//! );
//! let request = Request::new(Position::new(0, 0), Position::new(0, 3));
//! let mut workspace = Workspace100x100::new();
//!
//! assert_eq!(workspace.search(&YARD.map, &request)?.cost(), Some(7));
//! for step in workspace.route(&YARD.map, &request) {
//!     println!("{}", step?.cell);
//! }
//! # Ok::<(), ignatius::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | move diagonally, or pay for turns | [`Request::diagonal`], [`Request::turns`] |
//! | move on hexes, through portals, or in any other way | [`Rule`] |
//! | find a micromouse's quickest run | [`SpeedRun`] |
//! | get a route that a robot can drive | [`Route::straightened`], [`Route::waypoints`] |
//! | keep a battery from running out | [`Budget`] |
//! | reach any of several goals, or get as near as possible | [`Request::to_any`], [`Request::nearest`] |
//! | search fastest among walls and floor | [`BitMap`] |
//! | keep a robot with a size off the walls | [`ClearanceMap`] |
//! | have thin walls or ledges | [`Maze`], [`Map::is_barred`] |
//! | mark what a robot senses, and know when to search again | [`PackedMapMut`], [`Workspace::route_holds`] |
//! | search a little in each frame | [`Workspace::begin`], [`Workspace::advance`], [`Workspace::read`] |
//! | steer many agents, or find a movement range | [`Workspace::search_field`] |
//! | search faster, with more memory | [`Table`] |
//! | choose the memory | [`workspace!`], [`Workspace::lend_slices`] |
//! | solve HDU 1072, or print the answer to HDU 1026 | [`TimerWorkspace`], [`write_timeline`] |
//!
//! Results are deterministic. Which of several equally cheap routes comes back may differ
//! between versions, targets, search orders and workspace sizes.
//!
//! The `defmt` feature derives `defmt::Format` for positions, outcomes, steps and errors.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]

mod digest;
mod engine;
mod error;
mod field;
mod geometry;
mod judge;
mod jump;
mod map;
mod movement;
mod options;
mod outcome;
mod plan;
mod rectangle;
mod request;
mod route;
mod rule;
mod slice;
mod table;
mod text;
mod workspace;

pub use error::Error;
pub use field::{Field, Flow, RuleField};
pub use geometry::{Direction, Position, Size};
pub use judge::timeline::write_timeline;
pub use judge::timer::{TimerCell, TimerMap, TimerRoute, TimerWorkspace};
pub use map::bits::{BitMap, bit_map_words};
pub use map::bytes::{ByteMap, ByteMapMut};
pub use map::clearance::ClearanceMap;
pub use map::clearance::rule::Clearance;
pub use map::closure::FnMap;
pub use map::maze::{Maze, maze_bytes};
pub use map::packed::{PackedMap, PackedMapMut};
pub use map::{Map, WALL};
pub use movement::Diagonal;
pub use options::{Budget, Order};
pub use outcome::{Obstacle, Outcome, Reading, Step};
pub use request::{FieldRequest, Request};
pub use route::iterators::{Route, Straightened};
pub use route::shaper::Shaper;
pub use route::smoother::Smoother;
pub use route::straightener::{Run, Straightener};
pub use rule::speed_run::{SpeedRun, Sprint};
pub use rule::{MAX_RULE_COST, Reversible, Rule, RuleStep};
pub use slice::{RefillRecord, mark_bytes};
pub use table::Table;
pub use text::TextMap;
pub use workspace::{
    Lent, Queue, Storage, WithRule, Workspace, Workspace100x100, default_queue, queue_words,
    workspace_bytes,
};

/// What the macros expand to. Internal: it may change in any release.
#[doc(hidden)]
pub mod __internal {
    pub use crate::map::clearance::{costs::ClearanceCosts, rule::ClearanceRule};
    pub use crate::slice::Stored;
    pub use crate::text::{Compiled, Fault, pack_bits, with_bits, words_for};
    pub use crate::workspace::{Owned, size};
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
