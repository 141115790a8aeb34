# Tests the game, looks for new bugs, and then ships it. Each zip is an artifact of the run.
# GitHub must be able to fetch the engine: give the Cargo.toml files a public `git` URL.
name: Game

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo fmt --check
      - run: cargo clippy --all-targets -- -D warnings
      - run: cargo test

  soak:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo replay soak --seeds 0..1000 --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out soak
      - if: failure()
        uses: actions/upload-artifact@v5
        with:
          name: soak-${{ matrix.shard }}
          path: soak/

  explore:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: mkdir explore
      - run: cargo replay explore --steps 20000000 --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out explore --map explore/map.png
      - if: failure()
        uses: actions/upload-artifact@v5
        with:
          name: explore-${{ matrix.shard }}
          path: explore/

  ship:
    needs: [test, soak, explore]
    if: github.event_name != 'pull_request'
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: web, command: web, runner: ubuntu-latest }
          - { platform: windows, command: desktop, runner: windows-latest }
          - { platform: macos, command: desktop, runner: macos-latest }
          # A player's Linux must be no older than this one.
          - { platform: linux, command: desktop, runner: ubuntu-24.04 }
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - if: matrix.platform == 'web'
        run: rustup target add wasm32-unknown-unknown
      - if: matrix.platform == 'linux'
        run: >
          sudo apt-get update && sudo apt-get install -y clang libclang-dev libx11-dev
          libxrandr-dev libxinerama-dev libxcursor-dev libxi-dev libgl1-mesa-dev libasound2-dev
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.platform }}
      - run: cargo ship ${{ matrix.command }}
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.platform }}
          path: dist/*.zip
          if-no-files-found: error
