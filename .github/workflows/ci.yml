# This workflow has been checked with actionlint, but has not run on GitHub yet.
# Its commands have passed on Linux alone: expect macOS and Windows to need work.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # The oldest Node that Clonst supports. The tests bring their own Node 22.
      - uses: actions/setup-node@v4
        with:
          node-version: "20.19"
          cache: npm
          cache-dependency-path: |
            package-lock.json
            test/clis/package-lock.json
      # Ubuntu's AppArmor denies the user namespaces in which Codex's sandbox runs.
      - name: Let Codex's sandbox start
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      - name: Start the bundle on the oldest Node
        run: |
          node dist/index.js --version
          echo "A plan" | node dist/index.js review - --dry-run
      - run: npm run check
        if: runner.os == 'Linux'
      - run: npm test
