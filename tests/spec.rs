//! The model's formulas and worked cases. Each expected value is worked out by hand from the formula.

mod chronicle;
mod field;
mod gravity;
mod matter;
mod mergers;
mod protos;
mod remnants;
mod ripples;
mod strings;
mod wells;
