#!/usr/bin/env bash
# Loads the exports in the programs that read them. Needs Node, npm and Tiled.
# usage: .ci/export.sh BINARY
set -euo pipefail
bastide=$(realpath "$1")
project=$(realpath "$(dirname "$0")/..")
checks="$project/tests/export/clients"

export NODE_PATH="$project/target/export-clients/node_modules"
npm install --prefix "$project/target/export-clients" --no-save --no-package-lock \
  --ignore-scripts --no-audit --no-fund --loglevel error \
  pixi.js@8.23.0 phaser@4.3.0 ajv@8.17.1 pngjs@7.0.0

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR="$scratch" XDG_CONFIG_HOME="$scratch"

for set in base royal-family chanchito obelisk inns-and-cathedrals river river-2 ferries dragon; do
  "$bastide" export "$set" --to json --pixels 16 -o schema --quiet
done
node "$checks/schema.mjs" schema/*/export/json

# River II and the base game have every kind of side, and at this size fill several pages.
for target in json atlas tiled; do
  "$bastide" export river-2 --with-required --to "$target" --pixels 128 --quiet
done
"$bastide" export river-2 --with-required --to atlas --pixels 1000 -o paged --quiet
exported=out/river-2/export
node "$checks/atlas.mjs" "$exported/json" "$exported/atlas" 1
node "$checks/atlas.mjs" "$exported/json" paged/river-2/export/atlas 3

(
  cd "$exported/tiled"
  tiled --export-tileset tsx tileset.tsx again.tsx
  tiled --export-tileset json again.tsx tileset.json
  tiled --export-map json sample.tmx sample.json
  tmxrasterizer --no-smoothing sample.tmx sample.png
)
node "$checks/tiled.mjs" "$exported/json" "$exported/tiled"
