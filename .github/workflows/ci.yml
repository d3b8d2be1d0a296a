name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  check:
    name: Lint and types
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with: { node-version: 24, cache: npm }
      - run: npm run setup
      - run: npm run lint
      - run: npm run typecheck

  test:
    name: Tests (${{ matrix.os }}, Node ${{ matrix.node }})
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [24]
        include:
          - { os: ubuntu-latest, node: 20 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - name: Note where the Node that Electron ships is
        run: echo "TARMAC_TEST_ELECTRON_NODE=$(node -p process.execPath)" >> "$GITHUB_ENV"
      - uses: actions/setup-node@v6
        with: { node-version: "${{ matrix.node }}", cache: npm }
      - uses: oven-sh/setup-bun@v2
      - uses: astral-sh/setup-uv@v7
      - run: npm run setup
      - name: Test, with Postgres and nothing skipped for want of a program
        if: runner.os == 'Linux'
        env: { TARMAC_TEST_REQUIRE_ALL: "1" }
        run: .ci/with-postgres npm test && .ci/with-postgres npm run test:sweeps
      - name: Test
        if: runner.os == 'macOS'
        run: npm test && npm run test:sweeps
      - name: Test the units, since much of test/ relies on POSIX signals, links and scripts
        if: runner.os == 'Windows'
        run: npm test -- src/
      - name: Install from a tarball and from git
        if: ${{ !cancelled() }}
        run: npm run test:install

  desktop:
    name: Electron and installers (${{ matrix.os }})
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with: { node-version: 24, cache: npm }
      - run: npm run setup
      - name: Download Electron
        run: node node_modules/electron/install.js
      - name: Give Electron a display, and let it make its sandbox
        if: runner.os == 'Linux'
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          Xvfb :99 -screen 0 1440x900x24 &
          echo DISPLAY=:99 >> "$GITHUB_ENV"
      - name: Smoke test
        env: { TARMAC_TEST_REQUIRE_ELECTRON: "1" }
        run: npx vitest run test/desktop/electron.test.ts
      - name: Build the installers, unsigned
        if: ${{ !cancelled() }}
        env: { CSC_IDENTITY_AUTO_DISCOVERY: "false" }
        run: npm run package -- --publish never
      - name: Smoke test of `mcp` from the packaged app
        if: ${{ !cancelled() }}
        env: { TARMAC_TEST_REQUIRE_ELECTRON: "1" }
        run: npx vitest run test/desktop/packaged.test.ts
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: tarmac-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.dmg
            release/*.exe
            release/*.deb
            release/*.tar.gz
