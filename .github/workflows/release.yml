# Builds and tests the addon on each platform. For a tag, it then publishes. See docs/releasing.md.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: '1.100'

jobs:
  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu, since a binary needs at least the glibc that it was built on.
          - { platform: linux-x64-gnu, runner: ubuntu-22.04 }
          - { platform: linux-arm64-gnu, runner: ubuntu-22.04-arm }
          - { platform: linux-x64-musl, runner: ubuntu-24.04, alpine: true }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm, alpine: true }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64-msvc, runner: windows-2025 }
          - { platform: win32-arm64-msvc, runner: windows-11-arm }
    steps:
      - name: Keep the line endings of the fixtures
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - name: Build and test
        if: ${{ !matrix.alpine }}
        run: |
          rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN"
          npm ci
          npm test
      - name: Build and test in Alpine
        if: ${{ matrix.alpine }}
        run: >-
          docker run --rm --volume "$PWD:/project" --workdir /project "rust:$RUSTUP_TOOLCHAIN-alpine"
          sh -c 'apk add build-base nodejs npm && npm ci && npm test'
      - name: Name the binary after its package
        run: mkdir artifacts && cp svelte-rs.*.node artifacts/svelte-rs.${{ matrix.platform }}.node
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: artifacts
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    env:
      NAPI: npx --yes --package @napi-rs/cli@3.12.0 napi
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - uses: actions/download-artifact@v5
        with:
          path: artifacts
      - name: Put each binary in its package, and none in the main one
        run: |
          $NAPI artifacts
          rm -f svelte-rs.*.node
          npm pkg delete scripts.prepare
      - name: Publish the platform packages, then the main one that lists them
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          npm config set "$(npm config get registry | cut -d: -f2-):_authToken" "$NPM_TOKEN"
          $NAPI pre-publish --no-gh-release
          npm publish
