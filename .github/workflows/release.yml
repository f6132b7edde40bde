# Builds a wheel and an archive for each system. A tag also gets a draft release with all of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Debian 12 is where the tests run, and its programs need only glibc 2.34.
  linux-and-windows:
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: x86_64-pc-windows-gnu, runner: ubuntu-24.04, linker: gcc-mingw-w64-x86-64 }
    runs-on: ${{ matrix.runner }}
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v5
      - name: Install the tools
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends pipx ${{ matrix.linker }}
          PIPX_BIN_DIR=/usr/local/bin pipx install 'maturin>=1.12,<2'
          rustup target add ${{ matrix.target }}
      - run: packaging/build.sh dist ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.target }}", path: dist, if-no-files-found: error }

  macos:
    strategy:
      matrix:
        target: [aarch64-apple-darwin, x86_64-apple-darwin]
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v5
      - name: Install the tools
        run: |
          pipx install 'maturin>=1.12,<2'
          rustup default 1.95
          rustup target add ${{ matrix.target }}
      - run: packaging/build.sh dist ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.target }}", path: dist, if-no-files-found: error }

  # No file goes into a release unless its system has installed it and played a game.
  try:
    needs: [linux-and-windows, macos]
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/download-artifact@v5
        with: { path: dist, merge-multiple: true }
      - uses: actions/setup-python@v6
        with: { python-version: "3.12" }
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: "17" }
      - run: |
          python -m pip install --no-index --find-links dist joust-host
          for language in java python; do
            joust new mineopoly "$language" --lang "$language"
            joust trust "$language"
            joust check mineopoly "$language"
          done

  draft:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { path: dist, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
