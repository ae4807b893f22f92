#!/usr/bin/env bash
# Holds every crate to the licences in deny.toml.
set -euo pipefail
cd "$(dirname "$0")/.."

command -v cargo-deny >/dev/null || cargo install --locked cargo-deny@0.19.0
cargo deny --locked check licenses sources
