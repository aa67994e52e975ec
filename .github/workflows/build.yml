name: build

on:
  push:
  pull_request:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the page on GitHub Pages
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  lint-and-clients:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target ${{ matrix.target }} --no-self-update
      - run: cargo test --locked
      - run: scripts/package.sh ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: kanju-${{ matrix.target }}
          path: dist/*

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: scripts/package.sh web
      - uses: actions/upload-artifact@v4
        with:
          name: kanju-web
          path: dist/*
      - if: inputs.publish
        uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  publish:
    if: inputs.publish
    needs: [lint-and-clients, web]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
