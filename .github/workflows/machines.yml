# The systems that .ci/run cannot reach. What the student does is in scripts/student_route.py.
name: machines

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[course]"
      - run: python scripts/student_route.py release packs
      - uses: actions/upload-artifact@v4
        with:
          name: packs
          path: packs

  student:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, macos-15-intel, ubuntu-latest]
        python: ["3.10", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v5
        with:
          name: packs
          path: packs
      - run: python scripts/student_route.py follow packs

  demo:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, macos-15-intel, ubuntu-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os != 'Windows'
        run: make demo
      - if: runner.os == 'Windows'
        run: python -m pip install .
      - if: runner.os == 'Windows'
        run: python -m autograder grade frogs --unconfined

  wheels:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install uv
      - run: python scripts/check_wheels.py
