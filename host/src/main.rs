//! The `ignatius` command.

fn main() {}
