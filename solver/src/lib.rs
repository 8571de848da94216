//! Exact grid route planning for microcontrollers.
