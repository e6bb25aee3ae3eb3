name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: Node ${{ matrix.node }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    container:
      # The job runs on Debian because Ubuntu's chromium package only installs a snap.
      image: node:${{ matrix.node }}-bookworm
      # The tests orphan processes and wait for them to end. Without an init to reap them, they stay as zombies.
      options: --init
    env:
      # This gives npm and the cache step the same folder, whatever the container's home is.
      npm_config_cache: /tmp/npm-cache
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/cache@v5
        with:
          path: ${{ env.npm_config_cache }}
          key: npm-${{ matrix.node }}-${{ hashFiles('package-lock.json') }}
          restore-keys: npm-${{ matrix.node }}-
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      # Without micromamba, the Kubernetes tests would be skipped and the job would still pass.
      - run: micromamba --version
      - run: .ci/run
