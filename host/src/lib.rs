//! The parts of the `ignatius` command.
