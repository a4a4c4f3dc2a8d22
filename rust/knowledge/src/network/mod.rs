//! A network: its weights, its file, and how it judges positions.

mod accumulator;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod columns;
pub(crate) mod file;
pub(crate) mod forecast;
mod forecaster;
mod integers;
mod kernels;
mod known;
pub(crate) mod layer;
pub(crate) mod model;
mod quantised;
mod rest;
mod revised;
mod weights;

pub(crate) use columns::Inputs;
pub use columns::{Columns, write_features};
pub use forecaster::Forecaster;
pub use model::Sizes;
pub use rest::at_rest;
pub use revised::Revised;
pub use weights::{Network, Origin};
