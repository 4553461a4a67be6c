name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_TERM_COLOR: always

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      # The oldest Rust that the crates support, which also keeps new lints from failing old code.
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: "1.95"
          components: clippy, rustfmt
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: fuzz-failures
          path: fuzz/artifacts
          if-no-files-found: ignore
