#!/usr/bin/env bash
# Tests meeplekit for Arm Linux under emulation, and type-checks it for macOS and Windows.
# Usage, on x86-64 Linux: cross.sh PYTHON, where that Python has the same commit installed.
set -euo pipefail
cd "$(dirname "$0")/.."

native_python=$1
work=$PWD/target/cross
arm=aarch64-unknown-linux-gnu
others=(aarch64-apple-darwin x86_64-pc-windows-msvc)

for tool in aarch64-linux-gnu-gcc qemu-aarch64 micromamba; do
    command -v $tool >/dev/null || {
        echo "$tool is missing. This needs micromamba and, on Debian:" >&2
        echo "apt install gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user" >&2
        exit 1
    }
done
create() { micromamba create --quiet --yes --channel conda-forge --prefix "$@"; }
[ -d "$work/rust" ] || create "$work/rust" rust=1.94.0 rust-std-$arm "${others[@]/#/rust-std-}"
[ -d "$work/python" ] ||
    CONDA_OVERRIDE_GLIBC=2.28 create "$work/python" --platform linux-aarch64 python=3.11

export PATH=$work/rust/bin:$PATH CARGO_TARGET_DIR=$work/build QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64

for target in $arm "${others[@]}"; do
    PYO3_NO_PYTHON=1 cargo clippy --locked --target "$target" -- -D warnings
done
cargo test --locked --target $arm --workspace --exclude meeplekit-bindings --tests

pip() { "$native_python" -m pip --quiet --disable-pip-version-check "$@"; }
pip install maturin
rm -rf "$work/dist" "$work/site"
"$native_python" -m maturin build --release --target $arm --compatibility linux --out "$work/dist"
pip install --target "$work/site" --no-compile --only-binary :all: --python-version 3.11 \
    --platform linux_aarch64 --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
    "$work"/dist/*.whl pytest

# It is its own sys.executable, so that the tests' subprocesses are emulated too.
cat >"$work/arm-python" <<END
#!/bin/sh
export PYTHONHOME="$work/python" PYTHONPATH="$work/site:\$PYTHONPATH"
exec qemu-aarch64 -0 "\$0" "$work/python/bin/python3.11" "\$@"
END
chmod +x "$work/arm-python"
"$work/arm-python" -m pytest tests/test_pinned.py
"$native_python" scripts/print_answers.py >"$work/native.txt"
"$work/arm-python" scripts/print_answers.py >"$work/arm.txt"
diff "$work/native.txt" "$work/arm.txt"
echo "Arm gives the same $(wc -l <"$work/arm.txt") answers, to the last bit."
