name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    name: .ci/${{ matrix.script }} on Python ${{ matrix.python }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { script: run, python: "3.11" }
          - { script: run, python: "3.13" }
          - { script: installs, python: "3.11" }
          - { script: sanitize, python: "3.11" }
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # .ci/installs takes the releases' tests from the history
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: mamba-org/setup-micromamba@v3
        if: matrix.script == 'installs'
      - run: .ci/${{ matrix.script }}
