# The README's two commands, on the systems that readers use.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # Some tests take a release's programs from the history.
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: cmake --workflow --preset start
      - run: cmake --workflow --preset test
