name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 40
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates pipx
      - run: for tool in ruff mypy; do PIPX_BIN_DIR=/usr/local/bin pipx install $tool; done
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
      - run: ./dev test-install
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: qipan-deb
          path: build-package/*.deb

  windows:
    runs-on: windows-latest
    timeout-minutes: 40
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v5
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          update: true
      - run: ./dev test
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: qipan-windows
          path: build-package/qipan-windows.zip
