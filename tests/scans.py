"""Measures the check for turned paintings on scans of bought tiles, as docs/art.md describes.

usage: scans.py BASTIDE CHECKOUT...

Each CHECKOUT is a clone of Decar/JCloisterZone or wingedsheep/carcassonne. Needs Pillow.
"""
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

LETTERS = {"city": "C", "road": "R", "river": "W"}
# The Count's tiles and the abbey show no usual sides.
FOLDERS = dict(pair.split(":") for pair in """
    abbey_and_mayor:AM basic:BA besiegers:BE bridges_castles_and_bazaars:BB catapult:CA cathars:SI
    corn_circles:CC corn_circles_ii:C2 cult:CU festival:FE flier:FL german_monasteries:GM gq11:GQ
    inns_and_cathedrals:IC king_and_robber_baron:KR plague:PL princess_and_dragon:DG river:R1
    river_ii:R2 tower:TO traders_and_builders:TB tunnel:TU wind_rose:WR""".split())


def edges(sides, reached):
    """`reached` gives the words that name the sides of a kind of feature."""
    return "".join(next((v for k, v in LETTERS.items() if side in reached(k)), "F") for side in sides)


def first_edition(root):
    for name, folder in FOLDERS.items():
        tiles = ElementTree.parse(root / f"tile-definitions/{name}.xml").iter("tile")
        found = [(root / f"plugins/classic/tiles/{folder}/{tile.get('id')}.jpg",
                  edges("NESW", lambda kind: " ".join(f.text or "" for f in tile.findall(kind)).split()))
                 for tile in tiles if (folder, tile.get("id")) != ("AM", "A")]
        yield [tile for tile in found if tile[0].exists()]


def later_edition(root):
    def tile(text):
        picture = re.search(r'image=os.path.join\("(.*?)", *"(.*?)"', text).groups()
        return root.joinpath("resources/images", *picture), edges(
            ("TOP", "RIGHT", "BOTTOM", "LEFT"),
            lambda kind: re.findall(r"\w+", "".join(re.findall(rf"(?s)\n {{8}}{kind}=(.*?)(?=\n {{8}}\w+=)", text))))
    for deck in sorted(root.glob("tile_sets/*_deck.py")):
        yield [tile(text) for text in deck.read_text().split("Tile(")[1:]]


def trial(bastide, tiles, turn, folder):
    """Whether each picture is wrong, and whether it is warned of."""
    text, wrong = 'format = 1\n[set]\nid = "scans"\n', []
    for number, (path, sides) in enumerate(tiles):
        quarters = 1 + number % 3 if number % 5 == turn else 0
        Image.open(path).rotate(-90 * quarters, expand=True).save(folder / f"{number}.tif")
        wrong.append((sides * 2)[quarters:quarters + 4] != sides)
        cities = ", ".join(f'{{ sides = "{side}" }}' for side, kind in zip("NESW", sides) if kind == "C")
        text += f'[[tile]]\nid = "t{number}"\nedges = "{sides}"\nart = "{number}.tif"\ncity = [{cities}]\n'
    (folder / "set.toml").write_text(text)
    report = subprocess.run([bastide, "check", folder / "set.toml", "--json"], capture_output=True, check=True)
    said = " ".join(d["message"] for d in json.loads(report.stdout)["diagnostics"] if d["code"] == "picture-border")
    return [(is_wrong, f"`t{number}`" in said) for number, is_wrong in enumerate(wrong)]


def main(bastide, *checkouts):
    for checkout in map(Path, checkouts):
        first = checkout / "src/main/resources"
        sets = first_edition(first) if first.exists() else later_edition(checkout / "wingedsheep/carcassonne")
        with tempfile.TemporaryDirectory() as folder:
            n = Counter(verdict for tiles in sets for turn in range(5) for verdict in trial(bastide, tiles, turn, Path(folder)))
        print(f"{checkout.name}: found {n[True, True]} of {n[True, True] + n[True, False]},",
              f"false alarms {n[False, True]} of {n[False, True] + n[False, False]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
