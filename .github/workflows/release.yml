# A tag such as v0.2.0 makes a draft release. Nothing is sent to a registry until a person has looked at that.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-15, name: macos-aarch64 }
          - { os: windows-2025, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    steps:
      # Each crate's licences are links.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - run: .ci/archive ${{ matrix.name }}
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --profile dist --strip --manifest-path crates/slidebase-python/Cargo.toml --out dist
          manylinux: auto
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  portable:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - name: The tag is the version
        run: test "v$(cargo pkgid slidebase | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - name: The static site
        run: mkdir dist && cargo xtask site target/site && tar -czf dist/slidebase-site.tar.gz -C target site
      - name: The npm package
        run: npm pack --pack-destination "$GITHUB_WORKSPACE/dist"
        working-directory: crates/slidebase-wasm/npm
      - name: The crates, each built after those that it needs
        run: cargo package --locked --workspace --exclude={xtask,slidebase-{baseline,c,wasm}} && cp target/package/*.crate dist
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: dist

  release:
    needs: [native, portable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum -- * > "$RUNNER_TEMP/SHA256SUMS"
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes -- * "$RUNNER_TEMP/SHA256SUMS"
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
