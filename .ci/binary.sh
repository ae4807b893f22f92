#!/usr/bin/env bash
# Builds the program for this system, has it make a kit away from the checkout, and puts it in FOLDER.
# Usage: .ci/binary.sh FOLDER
set -euo pipefail
mkdir -p "${1:?usage: .ci/binary.sh FOLDER}"
folder=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
project=$PWD

# From the packaged crate, so that a file which the package lacks is noticed.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cargo package --locked --no-verify --allow-dirty --target-dir "$scratch"
cd "$scratch"
tar -xzf package/bastide-*.crate
cargo install --locked --path bastide-*/ --root installed --target-dir "$project/target"

installed/bin/bastide new first-try
installed/bin/bastide build first-try
cp installed/bin/* "$folder"
