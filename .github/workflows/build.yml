# Tests on all three systems. A tag such as v1.2.3 also publishes the downloads and the site.
name: Build

on:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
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
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      # The tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - run: rustup update stable
      - if: runner.os == 'Linux'
        run: scripts/test
      # These systems have no pasmo, which the tests of the emulated hardware need.
      - if: runner.os != 'Linux'
        run: |
          scripts/test --lib --test library
          scripts/test --test emulator -- abashi:: bad_input:: catalogue:: folders:: installing:: \
            names:: overwriting:: released:: saving:: scripts:: testing:: windows:: yatz::

  build:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          - { system: ubuntu-latest, targets: wasm32-unknown-unknown x86_64-pc-windows-gnu }
          - { system: macos-latest, targets: aarch64-apple-darwin x86_64-apple-darwin wasm32-unknown-unknown }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup target add ${{ matrix.targets }}
      - name: Check that the tag is the version in Cargo.toml
        run: source scripts/set-up.sh && [[ $GITHUB_REF_NAME == "v$(version)" ]]
      - run: scripts/release --out downloads
      - uses: actions/upload-artifact@v7
        with:
          name: downloads-${{ runner.os }}
          path: downloads

  try:
    needs: build
    strategy:
      matrix:
        include:
          - { system: ubuntu-latest, unpack: tar xf downloads-*/*-linux-*, program: ts2068 }
          - { system: windows-latest, unpack: unzip -q downloads-*/*-windows-*, program: ts2068.com }
          - { system: macos-latest, unpack: unzip -q downloads-*/*-macos.zip, program: "*.app/Contents/MacOS/ts2068" }
    runs-on: ${{ matrix.system }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
      - if: runner.os == 'Linux'
        run: |
          source scripts/set-up.sh && need_packages libasound2-dev
          pipx install downloads-*/*.whl
          ts2068 test tests/abashi tests/yatz tests/released
      - run: |
          ${{ matrix.unpack }}
          program=(ts2068-*/${{ matrix.program }})
          "${program[0]}" test tests/abashi tests/yatz tests/released

  release:
    needs: [test, try]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
      - run: |
          cat downloads-*/SHA256SUMS >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes downloads-*/ts2068-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  site:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
      - run: unzip -q downloads-*/*-web.zip -d site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
