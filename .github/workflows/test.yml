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

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs the glibc that it was built with, and Debian 11 has 2.31.
          - os: ubuntu-latest
            container: rust:1-bullseye
          - os: macos-latest
          # Without this, the binary would need VCRUNTIME140.dll.
          - os: windows-latest
            rustflags: -C target-feature=+crt-static
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
      # The sound library calls functions that came with this version.
      MACOSX_DEPLOYMENT_TARGET: "14.2"
    steps:
      # Listings and snapshots are compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo test --locked
      - if: github.ref_type == 'tag'
        uses: actions/setup-node@v6
        with:
          node-version: 22
      - if: github.ref_type == 'tag'
        name: Build the archive, and play a hand with what is in it
        run: |
          cargo install --locked --path . --root installed
          node src/web/notices.js > NOTICES.txt
          archive="pc1211-$GITHUB_REF_NAME-$RUNNER_OS-$RUNNER_ARCH.tar.gz"
          tar -czf "$archive" LICENSE NOTICES.txt README.md -C installed/bin .
          mkdir unpacked && tar -xzf "$archive" -C unpacked
          printf '10\nS\n' | unpacked/pc1211 run blackjack --seed 3 | grep 'YOU LOSE 10'
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v6
        with:
          name: archive-${{ matrix.os }}
          path: pc1211-*.tar.gz

  # The page that is published is the very file that has passed its tests.
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      # The runner has Chrome and Firefox, each with its driver.
      - run: sudo apt-get update && sudo apt-get install -y webkit2gtk-driver xvfb xauth
      - run: cargo build --locked && src/web/build
      - run: npm --prefix src/web run check && npm --prefix src/web test
        env:
          CHROMIUM: /usr/bin/google-chrome
      - run: mkdir site && cp target/web/index.html site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  release:
    if: github.ref_type == 'tag'
    needs: [test, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes pc1211-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    if: github.ref == 'refs/heads/main'
    needs: [test, page]
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5
