# Builds and tries the wheels and the sdist of a tagged version. Publishing them is a manual step.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: "2014"
      - name: Try the wheel
        shell: bash
        env:
          PYTHONUTF8: "1"
        run: |
          wheels=(dist/*.whl)
          pip install "${wheels[0]}[gymnasium,pettingzoo]" pytest
          # OpenSpiel has no wheel for some runners. There, its adapter's names go unchecked.
          pip install --only-binary :all: open-spiel || echo "::warning::no OpenSpiel here"
          meeplekit bench --seconds 2
          pytest tests/test_pinned.py tests/test_promises.py tests/test_conformance.py
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.runner }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Try the sdist
        run: |
          pip install dist/*.tar.gz pytest
          meeplekit bench --seconds 2
          pytest tests/test_pinned.py
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist
