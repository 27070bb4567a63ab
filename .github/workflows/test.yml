name: Test, release and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The sound library calls functions that came with this version.
  MACOSX_DEPLOYMENT_TARGET: "14.2"

# Every runner is pinned, because a newer system renames packages.
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo test --locked

  # The page that is published is the very file that has passed its tests.
  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      # The runner has Chrome and Firefox, each with its driver. Ubuntu 26.04 calls WebKit's webkitgtk-webdriver.
      - run: sudo apt-get update && sudo apt-get install -y webkit2gtk-driver xvfb xauth
      - run: cargo build --locked && src/web/build
      - run: npm --prefix src/web run check && npm --prefix src/web test
        env:
          CHROMIUM: /usr/bin/google-chrome
      - run: mkdir site && cp target/web/index.html site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - uses: actions/upload-artifact@v6
        with:
          name: page
          path: site/index.html

  archive:
    if: github.ref_type == 'tag'
    needs: page
    strategy:
      matrix:
        include:
          # A binary needs the glibc that it was built with, and Debian 11 has 2.31.
          - os: ubuntu-24.04
            container: rust:1-bullseye
          - os: macos-15
          # Without this, the binary would need VCRUNTIME140.dll.
          - os: windows-2025
            rustflags: -C target-feature=+crt-static
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/download-artifact@v7
        with:
          name: page
          path: site
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: .ci/archive "$GITHUB_REF_NAME" site/index.html
      - uses: actions/upload-artifact@v6
        with:
          name: archive-${{ matrix.os }}
          path: target/archives/*

  release:
    if: github.ref_type == 'tag'
    needs: [test, archive]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes pc1211-*
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    if: github.ref == 'refs/heads/main'
    needs: [test, page]
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5
