#!/usr/bin/env bash
# Lints the project's JavaScript and Python, and type-checks all but the tests. Needs npm and pip.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$PWD/target/script-tools/node_modules
[ -d "$tools/esbuild" ] ||
  npm install --silent --prefix "$tools/.." --no-save --no-audit --no-fund --ignore-scripts \
    typescript@5.9 eslint@9 @eslint/js@9 globals@16 @types/node@20 esbuild@0.25

check() { "$tools/.bin/tsc" --noEmit --allowJs --checkJs --strict --target es2023 --skipLibCheck "$@"; }
check --module es2022 --moduleResolution bundler --lib es2023,dom,dom.iterable web/page/*.js
check --lib es2023,webworker web/worker.js
check --module node16 --typeRoots "$tools/@types" --types node --baseUrl "$tools" web/*.cjs
NODE_PATH=$tools "$tools/.bin/eslint" --config .ci/eslint.cjs web tests benches/*.cjs

export PYTHONPATH=$PWD/target/python
[ -d "$PYTHONPATH/mypy" ] || python3 -m pip install --quiet --target "$PYTHONPATH" ruff==0.14.* mypy==1.* pillow numpy
"$PYTHONPATH/bin/ruff" check --no-cache .
python3 -m mypy --strict --cache-dir target/mypy .ci/*.py docs/images/*.py
