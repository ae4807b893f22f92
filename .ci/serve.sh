#!/usr/bin/env bash
# Drives the live preview in headless Chromium. Needs Node.js, npm and Chromium on PATH.
# Usage: .ci/serve.sh BINARY. Screenshots go to target/serve-screenshots/.
set -euo pipefail

playwright="playwright-core@1.64.1"
binary=$(realpath "${1:?usage: .ci/serve.sh BINARY}")
cd "$(dirname "$0")/.."
tools=$PWD/target/$playwright

if ! chromium=$(command -v chromium || command -v chromium-browser || command -v google-chrome); then
    echo "serve.sh: Chromium is not on PATH" >&2
    exit 2
fi
if [[ ! -d $tools/node_modules/playwright-core ]]; then
    npm install --prefix "$tools" --no-save --no-audit --no-fund --ignore-scripts "$playwright"
fi

NODE_PATH=$tools/node_modules BASTIDE=$binary CHROMIUM=$chromium SCREENSHOTS=$PWD/target/serve-screenshots \
    node --test --test-reporter=spec tests/serve/browser.cjs
