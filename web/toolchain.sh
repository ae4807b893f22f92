# shellcheck shell=bash
# Sourced from the project's root, to build for other systems than this one.

spare=${BASTIDE_SPARE_RUST:-$PWD/target/spare-rust}

# A Rust from conda-forge, for where rustup cannot add targets.
install_spare_rust() {
  [ -d "$spare/lib/rustlib/src" ] ||
    micromamba create --yes --quiet --prefix "$spare" --channel conda-forge \
      rust rust-src rust-std-wasm32-unknown-unknown >&2
}

# cargo_for TARGET COMMAND [FLAG...]
cargo_for() (
  target=$1
  command=("$2" --target "$target" "${@:3}")
  if [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ] ||
    { [ ! -d "$spare" ] && rustup target add "$target" 2>/dev/null; }; then
    exec cargo "${command[@]}"
  elif ! command -v micromamba >/dev/null; then
    echo "Rust cannot build for $target yet. Run: rustup target add $target" >&2
    exit 1
  fi
  install_spare_rust
  export RUSTC=$spare/bin/rustc
  [[ $target = wasm32-* ]] && exec "$spare/bin/cargo" "${command[@]}"

  # conda-forge has no standard library for MinGW, so it is built from source.
  export RUSTC_BOOTSTRAP=1
  objects=$spare/lib/rustlib/$target/lib
  mkdir -p "$objects"
  for part in rsbegin rsend; do
    "$RUSTC" --target "$target" --emit obj -o "$objects/$part.o" \
      "$spare/lib/rustlib/src/rust/library/rtstartup/$part.rs"
  done
  exec "$spare/bin/cargo" -Zbuild-std "${command[@]}"
)
