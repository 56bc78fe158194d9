# A tag such as v0.1.0 publishes to npm. Started by hand, this only builds and tries the packages.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  pack:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # One for each of PLATFORMS in xtask/src/packages/mod.rs. The older Ubuntu makes the binary ask for an older glibc.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    steps:
      # The binary embeds source files, which must be the same on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "20"
          package-manager-cache: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: wazero/go.mod
          cache: false
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: npm ci --ignore-scripts
      - run: npm run build:wazero
      - run: npm run pack -- --all-platforms tarballs
      - run: cargo xtask try-packages tarballs
      # Every job packs the two packages that hold no binary. Only one copy goes on, made where files have modes.
      - if: matrix.runner != 'ubuntu-22.04'
        run: rm tarballs/as-assay-[0-9]*.tgz tarballs/as-assay-wazero-[0-9]*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: tarballs
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: pack
    runs-on: ubuntu-24.04
    environment: npm
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - uses: actions/setup-node@v5
        with:
          node-version: "20"
      - name: Check that the tag is the version
        run: test -f "as-assay-${GITHUB_REF_NAME#v}.tgz"
      - name: Publish the binaries, and then the packages that depend on them
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for tarball in ./*-{darwin,linux,win32}-*.tgz ./as-assay-wazero-[0-9]*.tgz ./as-assay-[0-9]*.tgz; do
            npm publish "$tarball"
          done
