#!/usr/bin/env bash
# Packs what a release hands out into FOLDER/downloads, and the studio as a site into FOLDER/page.
# BINARIES has a folder for each system, with its binary in it. Run `web/build` first.
# Needs Python 3 and zip. Usage: .ci/release.sh BINARIES FOLDER [TAG]
set -euo pipefail
usage="usage: .ci/release.sh BINARIES FOLDER [TAG]"
binaries=$(realpath "${1:?$usage}")
mkdir "${2:?$usage}"
folder=$(realpath "$2")
cd "$(dirname "$0")/.."

fail() { echo "$1" >&2 && exit 1; }

version=$(cargo pkgid | sed 's/.*[#@]//')
[ "${3:-v$version}" = "v$version" ] || fail "The tag is $3, but Cargo.toml says $version. Make them agree."
for program in "$binaries"/*/bastide* target/web/engine.wasm; do
  [ -f "$program" ] || fail "There is no $program."
  # From the header of a profile for CMYK printers.
  if grep -q prtrCMYKLab "$program"; then
    fail "$program holds printpdf's colour profile, which we may not hand on. See docs/licences.md."
  fi
done

downloads=$folder/downloads
notices=$downloads/THIRD-PARTY-NOTICES.txt
mkdir "$downloads" "$folder/page" "$folder/unpacked"
python3 .ci/notices.py >"$notices"
cp target/bastide-studio.html "$downloads"
cp target/bastide-studio.html "$folder/page/index.html"
cp "$notices" "$folder/page"

for system in "$binaries"/*/; do
  name=bastide-$version-$(basename "$system")
  inside=$folder/unpacked/$name
  mkdir "$inside"
  install -m 755 "$system"/bastide* "$inside"
  cp -r README.md docs LICENSE-* "$notices" "$inside"
  if [ -f "$inside/bastide.exe" ]; then
    (cd "$inside/.." && zip -qrX "$downloads/$name.zip" "$name")
  else
    tar -czf "$downloads/$name.tar.gz" -C "$inside/.." --owner=0 --group=0 "$name"
  fi
done
rm -r "$folder/unpacked"
cd "$downloads"
sums=$(sha256sum -- *)
echo "$sums" | tee SHA256SUMS
