#!/bin/sh
# Says what to install if the toolchain is not whole. Usage: check_toolchain.sh PYTHON [linters]

python=$1
rust=$(sed -n 's/^rust-version = "\([0-9.]*\)".*/\1/p' "$(dirname "$0")/../Cargo.toml")

missing() {
    echo "meeplekit needs $1" >&2
    exit 1
}

"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
    missing "Python 3.11 or later. Install it from https://www.python.org, or name it: make PYTHON=python3.12"
"$python" -c 'import ensurepip, venv' 2>/dev/null ||
    missing "Python's venv module. On Debian or Ubuntu: apt install python3-venv"
found=$(cargo --version 2>/dev/null) ||
    missing "Rust $rust or later. Install it from https://rustup.rs"
[ "$(echo "$found" | cut -d. -f2)" -ge "${rust#1.}" ] ||
    missing "Rust $rust or later, but found $found. Run: rustup update"
command -v cc >/dev/null ||
    missing "a C linker. On Debian or Ubuntu: apt install build-essential. On macOS: xcode-select --install"
if [ "$2" = linters ]; then
    { cargo clippy --version && cargo fmt --version; } >/dev/null 2>&1 ||
        missing "clippy and rustfmt. Run: rustup component add clippy rustfmt"
fi
