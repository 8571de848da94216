//! Showing an answer in words, in JSON, in the terminal and as a picture, and a map as source code.

pub mod json;
pub mod pack;
pub mod picture;
pub mod plain;
pub mod reason;
pub mod report;
pub mod terminal;
