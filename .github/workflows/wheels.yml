name: Wheels

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: [crates/python/**, .github/workflows/wheels.yml]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # One abi3 wheel for each system serves every CPython from 3.10 on.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path crates/python/Cargo.toml --out dist
          manylinux: auto
          rust-toolchain: stable
      - run: pip install dist/*.whl gymnasium pytest
      - run: pytest crates/python
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.system }}
          path: dist

  source:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path crates/python/Cargo.toml --out dist
          rust-toolchain: stable
      - uses: actions/upload-artifact@v6
        with:
          name: source
          path: dist
