#!/usr/bin/env bash
# Tries bastide for Windows, on Linux. Needs MinGW-w64, Wine, Node.js, curl and jq.
# Usage: .ci/windows.sh build FOLDER          puts bastide.exe there
#        .ci/windows.sh compare EXE BINARY    holds what it writes to the bytes of the Linux binary
set -euo pipefail
given=$(realpath -m "${2:?usage: .ci/windows.sh build FOLDER, or compare EXE BINARY}")
[ "$1" = build ] || linux=$(realpath "$3")
cd "$(dirname "$0")/.."

if [ "$1" = build ]; then
  # shellcheck source=web/toolchain.sh
  source web/toolchain.sh
  target=x86_64-pc-windows-gnu
  cargo_for $target build --locked --profile wine --target-dir target/windows
  mkdir -p "$given"
  exec node web/blank-profile.cjs target/windows/$target/wine/bastide.exe "$given/bastide.exe"
fi

scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" LC_ALL=C.UTF-8
trap 'wineserver -k; jobs -p | xargs -r kill 2>/dev/null; rm -rf "$scratch"' EXIT
cp "$given" "$scratch/bastide.exe"
gcc=(x86_64-w64-mingw32-gcc -Wall -Wextra -Werror)
"${gcc[@]}" -shared -o "$scratch/bcryptprimitives.dll" tests/windows/random.c -ladvapi32
"${gcc[@]}" -o "$scratch/viewer.exe" tests/windows/viewer.c
wineboot --init 2>/dev/null
windows=(wine "$scratch/bastide.exe")

# Prints the first line of a file that has these words, once there is one.
await() {
  for _ in $(seq 600); do
    if grep -sm 1 "$2" "$1"; then return; fi
    sleep 0.2
  done
  cat "$1" >&2 && return 1
}

# Saves an edit and fetches the tiles, as the page does.
use_studio() {
  "$@" studio "můj svět" --port 0 >"$scratch/said" &
  local link address
  link=$(await "$scratch/said" "Edit at" | tr -d '\r')
  link=${link#Edit at } address=${link%#*}
  ask() {
    curl -sS --fail-with-body --noproxy '*' -H "Content-Type: application/x-bastide" \
      -H "Bastide-Key: ${link#*key=}" --data-binary @- "${address}ask"
  }
  jq -nc '{ask: "view"}' | ask |
    jq -c --rawfile text "můj svět"/*.toml \
      '{ask: "text", revision: .view.revision, text: ($text + "\n[[tile]]\nid = \"žlab\"\nedges = \"RRRR\"\n")}' |
    ask >/dev/null
  grep -q žlab "můj svět"/*.toml
  curl -sS --fail --noproxy '*' -o studio.pdf "${address}print/tiles.pdf"
  kill $!
  rm "$scratch/said"
}

# On a busy machine, Wine kills a program that has finished but is slow to leave. Its files still tell.
run() { "$@" || [ $? = 137 ]; }

work() {
  mkdir -p "$scratch/$1/Zoë's Stadt – été" && cd "$_"
  shift
  run "$@" new "můj svět"
  run "$@" build "můj svět" forests --out "hotové sady"
  for client in json atlas tiled jcz; do run "$@" export "můj svět" --to $client --pixels 64; done
  run "$@" simulate royal-family --games 5 --json >playtest.json
  use_studio "$@"
}

work linux "$linux" --quiet
work windows "${windows[@]}" --quiet
diff -r "$scratch/linux" "$scratch/windows"
echo "Windows and Linux wrote the same $(find . -type f | wc -l) files."

# Some viewers let others read the file, and some do not.
run "${windows[@]}" print base --only tiles,box --theme line --quiet
cp -r out/base "$scratch/before"
for sharing in read none; do
  wine "$scratch/viewer.exe" out/base/tiles.pdf $sharing >"$scratch/$sharing" &
  await "$scratch/$sharing" open >/dev/null
  if "${windows[@]}" print base --only tiles,box --theme contrast 2>"$scratch/said"; then
    echo "A PDF that was open was replaced." && exit 1
  fi
  grep "tiles.pdf.*PDF viewer, close it" "$scratch/said"
  diff -r --exclude=.bastide-files "$scratch/before" out/base
  kill $!
  wait $! || true
done
run "${windows[@]}" print base --only tiles,box --theme contrast
