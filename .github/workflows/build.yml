# Tests, and builds each file of a release. It publishes nothing; release.yml does that with what this leaves.
name: build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  workflow_call:

permissions:
  contents: read

env:
  # A newer Rust has new lints, which would fail a commit that has not changed.
  RUSTUP_TOOLCHAIN: "1.95"
  MACOSX_DEPLOYMENT_TARGET: "11.0"
  # On Windows, Python's default encoding has no Japanese.
  PYTHONUTF8: "1"

defaults:
  run:
    shell: bash

jobs:
  check:
    # This image has conda, and a Chrome and a Firefox that are not snaps.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/compilers
      - name: Allow the user namespaces that the browsers' sandboxes are made of
        run: sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/compilers
      - if: runner.os != 'Linux'
        run: cargo test --locked
      - if: runner.os == 'Linux'
        run: |
          pip install -r packaging/requirements-linux.txt
          echo "MATURIN_PEP517_ARGS=--zig --compatibility manylinux2014" >>"$GITHUB_ENV"
      - run: scripts/package.sh "$TARGET"
      - run: python scripts/try_archive.py dist/*
      - name: Build the wheel, with the archive's program in it
        env:
          KANJU_PROGRAM: target/${{ matrix.target }}/release/kanju${{ runner.os == 'Windows' && '.exe' || '' }}
        # maturin finds Zig only in the Python that it runs in.
        run: |
          grep -E '^(maturin|wheel)==' python/requirements.txt | xargs pip install
          pip wheel --no-build-isolation --no-deps --wheel-dir dist .
      - name: Install the wheel outside the checkout, and test it
        run: python/ci dist/*.whl
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: dist/
          if-no-files-found: error
          overwrite: true

  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/compilers
      - run: pip install build && python -m build --sdist
      - name: Build a wheel from nothing but that, and test it
        run: |
          pip wheel --no-deps --wheel-dir "$RUNNER_TEMP/wheel" dist/*.tar.gz
          python/ci "$RUNNER_TEMP"/wheel/*.whl
      - uses: actions/upload-artifact@v7
        with:
          name: release-sdist
          path: dist/
          if-no-files-found: error
          overwrite: true

  web:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/compilers
      - run: scripts/package.sh web
      - run: python scripts/try_archive.py dist/*
      - run: node web/tools/pack.js dist
      - name: Install the npm package outside the checkout, and run its manual's examples
        env:
          CHROMIUM: /usr/bin/google-chrome
        run: KANJU_TARBALL=$(echo "$PWD"/dist/*.tgz) node --test web/tests/package.test.js
      - uses: actions/upload-artifact@v7
        with:
          name: release-web
          path: dist/
          if-no-files-found: error
          overwrite: true
