#!/usr/bin/env bash
# Lints the project's JavaScript, and type-checks the part that ships. Needs Node.js and npm.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$PWD/target/script-tools
npm install --silent --prefix "$tools" --no-save --no-audit --no-fund --ignore-scripts \
  typescript@5.9 eslint@9 @eslint/js@9 globals@16

"$tools/node_modules/.bin/tsc" --noEmit --allowJs --checkJs --strict \
  --target es2022 --module es2022 --moduleResolution bundler --lib es2023,dom,dom.iterable \
  templates/serve/*.js
NODE_PATH=$tools/node_modules "$tools/node_modules/.bin/eslint" --config .ci/eslint.cjs templates tests
