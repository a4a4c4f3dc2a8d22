//! The extension module `meeplekit._native`. It converts between Python and Rust, and decides
//! nothing about any game.

mod arrays;
mod batch;
mod bots;
mod classes;
mod convert;
mod effects;
mod errors;
mod evaluator;
mod facts;
mod follow;
mod forest;
mod game;
mod games;
mod indexing;
mod interrupt;
mod live;
mod matches;
mod migrations;
mod network;
mod observations;
mod pad;
mod playouts;
mod points;
mod records;
mod search;
mod search_batch;
mod search_result;
mod self_play;
mod state;
mod states;
mod symmetry;
mod train;
mod turns;
mod vector_env;

use meeplekit_core::cpu::Cpu;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::OrRaise;

/// The version, the compiler, the CPU path in use and those that this machine could run.
#[pyfunction]
fn build_info(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    let info = PyDict::new(py);
    info.set_item("version", env!("CARGO_PKG_VERSION"))?;
    info.set_item("compiler", env!("MEEPLEKIT_COMPILER"))?;
    info.set_item("optimised", !cfg!(debug_assertions))?;
    info.set_item("cpu", Cpu::current().name())?;
    info.set_item(
        "cpu_paths",
        Cpu::available().map(Cpu::name).collect::<Vec<_>>(),
    )?;
    Ok(info)
}

// States are borrowed without a lock of their own, so threads must take turns under the GIL.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    Cpu::from_environment().or_raise()?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("GAMES", PyTuple::new(py, classes::NAMES)?)?;
    module.add("CHANCE", state::CHANCE)?;
    module.add("TERMINAL", state::TERMINAL)?;
    module.add_function(wrap_pyfunction!(build_info, module)?)?;
    errors::register(module)?;
    follow::register(module)?;
    game::register(module)?;
    state::register(module)?;
    states::register(module)?;
    symmetry::register(module)?;
    playouts::register(module)?;
    search::register(module)?;
    points::register(module)?;
    forest::register(module)?;
    turns::register(module)?;
    bots::register(module)?;
    network::register(module)?;
    train::register(module)?;
    self_play::register(module)?;
    matches::register(module)?;
    vector_env::register(module)?;
    games::register(module)
}
