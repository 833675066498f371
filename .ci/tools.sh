# shellcheck shell=bash
# What .ci/run and .ci/platforms share. They need Debian, Rust and micromamba, and install the rest ready-built.

# Nothing is built twice here, and preparing for that costs a fifth of the time.
export CARGO_INCREMENTAL=0

stage() { echo "== $1 (after $SECONDS s)"; }

# Installs those of the Debian packages that are missing.
need() {
  local package missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# A second Rust with the other targets, which rustup cannot add on every machine; and the checkers.
tools=$PWD/target/ci-tools
[ -x "$tools/bin/cargo-machete" ] ||
  micromamba create -y -q -p "$tools" -c conda-forge {rust,rust-src}=1.96.0 \
    rust-std-{wasm32-unknown-unknown,aarch64-apple-darwin,x86_64-pc-windows-msvc}=1.96.0 \
    actionlint=1.7 cargo-deny=0.19 cargo-machete=0.9 shellcheck=0.11
export PATH=$PATH:$tools/bin

# Its cargo. A target that has no standard library there builds one, with -Zbuild-std.
cross_cargo() { PATH=$tools/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$PWD/target/cross cargo "$@"; }
