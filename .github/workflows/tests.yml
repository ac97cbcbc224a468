name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.x"] # The oldest and the newest.
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - name: Install
        run: python -m pip install ".[test]"
      - name: Run the README's main commands
        run: |
          s24db build
          s24db lookup 3 3 8 8 | grep -F "8/(3-8/3)"
          s24db stats | grep -F "1,362 of 1,820"
          s24db sql "SELECT count(*) FROM outcomes WHERE variant = 'standard' AND target = 24 AND NOT solvable" | grep -w 458
          s24db check 3 3 8 8 --answer "8/(3-8/3)"
          s24db deal -n 10 -o "$RUNNER_TEMP/sheet.html"
          s24db play -o "$RUNNER_TEMP/game.html"
      - name: Run the quick tests
        run: python -m pytest --numprocesses auto -m "not slow"
