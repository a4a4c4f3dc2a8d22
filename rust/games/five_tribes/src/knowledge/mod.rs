//! What serves good play: the features that a network reads, and a quick policy whose prices they
//! share. Only exactly rounded arithmetic is used, so that a seed repeats on any CPU.

mod endings;
mod features;
mod inputs;
mod landing;
mod lanes;
mod outlook;
mod playbook;
mod policy;
mod terrain;
mod weights;
