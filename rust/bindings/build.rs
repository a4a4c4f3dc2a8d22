//! Records the compiler's version for `build_info`.

use std::env;
use std::process::Command;

fn main() {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output = Command::new(rustc)
        .arg("--version")
        .output()
        .expect("cargo's rustc runs");
    let version = String::from_utf8_lossy(&output.stdout);
    println!("cargo::rustc-env=MEEPLEKIT_COMPILER={}", version.trim());
    println!("cargo::rerun-if-changed=build.rs");
}
