# shellcheck shell=bash
# Sourced from the project's root. `use_rust_for TARGET` leaves on PATH a Rust that builds for it:
# the usual one if it has the target or rustup can add it, or else one from conda-forge.

has_target() {
  [ -d "$(rustc --print sysroot)/lib/rustlib/$1" ]
}

use_rust_for() {
  has_target "$1" && return
  local spare=${BASTIDE_SPARE_RUST:-$PWD/target/spare-rust}
  if [ ! -d "$spare/lib/rustlib/$1" ]; then
    rustup target add "$1" 2>/dev/null && return
    if ! command -v micromamba >/dev/null; then
      echo "Rust cannot build for $1 yet. Run: rustup target add $1" >&2
      return 1
    fi
    micromamba create --yes --quiet --prefix "$spare" --channel conda-forge \
      rust "rust-std-$1" >&2
  fi
  mkdir -p "$spare/front"
  ln -sf ../bin/cargo ../bin/rustc "$spare/front/"
  export PATH=$spare/front:$PATH
}
