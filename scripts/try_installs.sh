#!/usr/bin/env bash
# Installs the last commit as a wheel, an sdist and a git URL, each into a fresh environment
# outside the checkout, and uses it there. Usage: try_installs.sh PYTHON [wheel] [sdist] [git]
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
python=$1
shift
[ $# -gt 0 ] || set -- wheel sdist git

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_CACHE_DIR=1
git clone --quiet "$checkout" source
"$python" -m venv tools
tools/bin/pip install maturin

for kind; do
    case $kind in
    wheel) (cd source && ../tools/bin/maturin build --release --out ../wheel) && package=$(echo wheel/*) ;;
    sdist) (cd source && ../tools/bin/maturin sdist --out ../sdist) && package=$(echo sdist/*) ;;
    git) package=git+file://$work/source ;;
    *) echo "unknown kind $kind; choose wheel, sdist or git" >&2 && exit 2 ;;
    esac
    "$python" -m venv "$kind-env"
    "$kind-env/bin/pip" install "$package"
    "$kind-env/bin/meeplekit" bench --seconds 2
    "$kind-env/bin/python" source/scripts/print_answers.py | tail -n 1
    echo "The $kind install works."
done
