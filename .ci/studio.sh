#!/usr/bin/env bash
# Drives the studio in headless Chromium and Firefox. Needs both on PATH, with Node.js, npm and unzip,
# and the file that `web/build` makes.
# Usage: .ci/studio.sh BINARY [SCRIPT]. Screenshots go to target/screenshots/.
set -euo pipefail

binary=$(realpath "${1:?usage: .ci/studio.sh BINARY [SCRIPT]}")
cd "$(dirname "$0")/.."
tools=$PWD/target/browser-tools
[ -d "$tools/node_modules/puppeteer-core" ] ||
  npm install --silent --prefix "$tools" --no-save --no-audit --no-fund --ignore-scripts puppeteer-core@24

CHROMIUM=$(command -v chromium || command -v chromium-browser || command -v google-chrome)
FIREFOX=$(command -v firefox-esr || command -v firefox)
export CHROMIUM FIREFOX NODE_PATH=$tools/node_modules BASTIDE=$binary
if [ $# -gt 1 ]; then
  node "${@:2}"
else
  node --test --test-concurrency=1 --test-reporter=spec tests/browser/*.test.cjs
fi
