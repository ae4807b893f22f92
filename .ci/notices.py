"""Prints the licences of everything that is built into bastide, on any system."""
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin",
           "x86_64-apple-darwin", "wasm32-unknown-unknown"]
NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)


def cargo(*words: str) -> str:
    return subprocess.check_output(["cargo", *words, "--locked"], cwd=PROJECT, encoding="utf-8")


def linked_crates() -> list[dict[str, Any]]:
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    filters = [f"--filter-platform={target}" for target in TARGETS]
    crates = json.loads(cargo("metadata", "--format-version=1", *filters))["packages"]
    return [one for one in crates if one["source"] and (one["name"], f"v{one['version']}") in linked]


def texts(crate: dict[str, Any]) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    named = [path for path in sorted(folder.iterdir()) if NOTICE.match(path.name)]
    files = [file for path in named for file in [path, *sorted(path.glob("*"))] if file.is_file()]
    return [file.read_text("utf-8", "replace").strip() for file in files]


def main() -> None:
    lines = ["bastide holds Rust's standard library (MIT OR Apache-2.0), the Alegreya font (OFL-1.1)",
             "and these crates. The texts of their licences follow.", ""]
    users = defaultdict(list)
    users[(PROJECT / "templates/fonts/OFL.txt").read_text("utf-8").strip()].append("Alegreya")
    for crate in linked_crates():
        name, own = f"{crate['name']} {crate['version']}", texts(crate)
        authors = ", ".join(crate["authors"]) or "its authors"
        lines.append(f"{name}: {crate['license']}" + ("" if own else f", in the usual text, by {authors}"))
        for text in own:
            users[text].append(name)
    for text, names in users.items():
        lines += ["", "=" * 79, ", ".join(names), "=" * 79, "", text]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


main()
