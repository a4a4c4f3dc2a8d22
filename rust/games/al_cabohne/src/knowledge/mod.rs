//! What search may know of good play: an estimate of the final coins, and a cheap policy.
//!
//! Both rest on one idea. A field is worth the best of its prices, less a charge for each card
//! that it must still wait for, since meanwhile it could grow something else.

mod evaluation;
mod outlook;
mod per_bean;
mod policy;
mod weights;
