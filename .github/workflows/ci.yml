# Runs each job of .ci/run on a machine of its own. This workflow passes actionlint, and has not yet been run on GitHub.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

env:
  # The public repository whose root holds the test vectors, as OWNER/NAME. A fork's pull request could not read a variable.
  VECTORS_REPOSITORY: ""

jobs:
  run:
    name: ${{ matrix.job }}
    runs-on: ubuntu-24.04
    container:
      image: node:20-bookworm
      # Chromium needs more shared memory, and the constant-time trace steps through a child process.
      options: --init --shm-size 2g --cap-add SYS_PTRACE
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        job:
          - test
          - checked
          - emulated
          - current-node
          - fuzz
          - hosts
          - lint
          - valgrind
          - wide
          - slow
          - pages
          - switching
          - without-adx
          - webkit
          - arm
          - bench
          - bench-native
    steps:
      - uses: actions/checkout@v6
        with:
          path: optate
          persist-credentials: false
      - name: Check that the public vectors have a home
        if: env.VECTORS_REPOSITORY == ''
        run: |
          echo '::error::Fill in VECTORS_REPOSITORY in .github/workflows/ci.yml.'
          exit 1
      - uses: actions/checkout@v6
        with:
          repository: ${{ env.VECTORS_REPOSITORY }}
          path: shared/vectors
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: optate/.ci/run "$JOB"
        env:
          JOB: ${{ matrix.job }}
          # Firefox refuses to run as root in another user's home.
          HOME: /root
