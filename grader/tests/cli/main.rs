//! Tests of the `verdikt` binary, as its users run it.

mod answers;
mod architecture;
mod batch;
mod builds;
mod builtins;
mod cache;
mod checkers;
mod diagnosis;
mod edit_loop;
mod encodings;
mod formats;
mod grade;
mod languages;
mod manual;
mod packages;
mod repair;
mod reports;
mod sandbox;
mod show;
mod slips;
mod statements;
mod stored;
mod stress;
mod subtasks;
mod support;
mod verify;
