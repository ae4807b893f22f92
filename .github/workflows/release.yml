name: Test and release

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
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With the C runtime built in, so that there is nothing else to install.
          - { system: windows-x86_64, runner: windows-latest, flags: -Ctarget-feature=+crt-static }
          - { system: macos-arm64, runner: macos-latest }
          - { system: macos-x86_64, runner: macos-15-intel }
          # The older the builder, the more systems its binary runs on.
          - { system: linux-x86_64, runner: ubuntu-22.04 }
    runs-on: ${{ matrix.runner }}
    env:
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup default stable && rustup update stable --no-self-update
      - run: cargo test --locked
      - run: bash .ci/binary.sh target/binary
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/binary
          if-no-files-found: error

  downloads:
    needs: binary
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup default stable && rustup update stable --no-self-update
      - uses: actions/download-artifact@v5
        with:
          pattern: "{windows,macos,linux}-*"
          path: target/binaries
      - run: bash web/build
      - run: bash .ci/release.sh target/binaries target/handed-out "$TAG"
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: target/handed-out/downloads
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/handed-out/page

  licences:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup default stable && rustup update stable --no-self-update
      - run: bash .ci/licences.sh

  publish:
    if: github.ref_type == 'tag'
    needs: [downloads, licences]
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.page.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: downloads
          path: downloads
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
      - id: page
        uses: actions/deploy-pages@v4
