name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  lint:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - run: make lint

  test:
    name: Tests on Python ${{ matrix.python }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      # The tests unpack Debian's busybox, and check its signature.
      - run: sudo apt-get update && sudo apt-get install --yes debian-archive-keyring
      - run: make test-all

  experiment:
    name: The experiment on ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - {platform: Linux x86-64, runner: ubuntu-24.04}
          - {platform: Linux Arm, runner: ubuntu-24.04-arm}
          # Docker needs a virtual machine on macOS, which the Arm runners cannot start.
          - {platform: macOS, runner: macos-15-intel}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - if: runner.os == 'macOS'
        uses: docker/setup-docker-action@v4
        with: {set-host: true}
      - run: make scenario-upload ARGS="--html report.html"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report-${{ matrix.runner }}
          path: report.html
