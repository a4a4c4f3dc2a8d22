//! The tree: PUCT and Gumbel over single actions, with whatever gives priors and values.
//!
//! Each simulation deals the secrets anew, walks down the tree, waits for its leaf to be evaluated,
//! and credits each edge with the value for the player who took it. All arithmetic is exactly
//! rounded, so a seed repeats on any CPU.

mod forest;
mod function;
mod gumbel;
mod leaves;
mod nodes;
mod playouts;
mod puct;
mod single;
mod walker;

pub use forest::{Forest, RootReport, Schedule};
pub(crate) use single::{TreeTurns, search_tree};
