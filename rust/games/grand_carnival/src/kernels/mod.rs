//! Kernels on 64-bit boards, which need no game.

pub mod cells;
pub mod paths;
pub mod placements;
pub mod shapes;
