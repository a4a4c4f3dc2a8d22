//! Kernels on 64-bit boards, which need no game.

pub mod cells;
mod drawings;
pub mod paths;
pub mod placements;
pub mod shapes;
