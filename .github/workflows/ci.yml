name: CI

on:
  push:
    branches: ["**"]
  pull_request:
  # A version's tag comes here through publish.yml.
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        node: ["20.19", "24"]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      # .ci/run installs it only as root.
      - run: sudo apt-get update -qq && sudo apt-get install -qq --no-install-recommends redis-server
      - run: .ci/run

  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: docker compose up --wait
      - run: curl --fail http://localhost:3000/ready
      - run: docker compose logs
        if: failure()
