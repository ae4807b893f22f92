"""Draws the manual's pictures again, all but the screenshots.

usage: renew.py BASTIDE

Needs Pillow and Poppler.
"""
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
BASTIDE = Path(sys.argv[1]).resolve()
THEMES = ["storybook", "watercolour", "classic", "line", "contrast"]
TILES = """base/city-gate-pennant base/cloister-road base/city-junction base/city-centre
    royal-family/queen-corner-bend royal-family/king-farmhouse inns-and-cathedrals/cathedral
    river/spring river/city-bridge ferries/lake-three-roads""".split()


def bastide(work: Path, *words: object) -> None:
    subprocess.run([BASTIDE, *map(str, words)], cwd=work, check=True, capture_output=True)


def tile(work: Path, source: str | Path, name: str, side: int, theme: str = THEMES[0]) -> Image.Image:
    folder = work / f"{theme}-{side}" / Path(source).stem
    if not folder.exists():
        bastide(work, "render", source, "--format", "png", "--pixels", side, "--theme", theme, "-o", folder.parent)
    return Image.open(folder / f"png/{name}.png")


def sheet(pictures: list[Image.Image], columns: int, gap: int = 8, ground: str = "white") -> Image.Image:
    width, height = (side + gap for side in pictures[0].size)
    rows = -(-len(pictures) // columns)
    whole = Image.new("RGB", (columns * width + gap, rows * height + gap), ground)
    for index, picture in enumerate(pictures):
        whole.paste(picture, (gap + index % columns * width, gap + index // columns * height))
    return whole


def captioned(picture: Image.Image, words: str, width: int) -> Image.Image:
    font = ImageFont.truetype(next((PROJECT / "templates/fonts").glob("*Regular*")), 17)
    whole = Image.new("RGB", (width, picture.height + 26), "white")
    whole.paste(picture, ((width - picture.width) // 2, 0))
    ImageDraw.Draw(whole).text((width / 2, picture.height + 2), words, "black", font, anchor="ma")
    return whole


def save(picture: Image.Image, name: str) -> None:
    picture.convert("RGB").save(HERE / name, optimize=True)


def library(work: Path) -> Image.Image:
    """Each picture as a symbol on a tile, in a theme whose fields are blank."""
    names = sorted(path.stem for path in (PROJECT / "templates/pictures").glob("*.svg"))
    (work / "blank.toml").write_text('plants = 0\n[colours]\ngrass = "#ffffff"\ngrass_light = "#ffffff"\ngrass_dark = "#ffffff"\n')
    (work / "library.toml").write_text('format = 1\n[set]\nid = "library"\nmark = ""\n' + "".join(
        f'[[symbol]]\nid = "{name}"\npicture = "{name}"\nsize = "38mm"\nspot = "centre"\nscenery = true\n'
        f'[[tile]]\nid = "{name}"\nedges = "FFFF"\nsymbols = ["{name}"]\n' for name in names))
    return sheet([captioned(tile(work, "library.toml", name, 100, "blank.toml"), name, 164) for name in names], 10, 2)


def main(work: Path) -> None:
    bastide(work, "simulate", "base", "--games", 1, "--seed", 3, "--picture", "game.png")
    game = Image.open(work / "game.png").convert("RGBA")
    game = Image.alpha_composite(Image.new("RGBA", game.size, "white"), game)
    game.thumbnail((1600, 1600), Image.Resampling.LANCZOS)
    save(game, "game.png")

    bastide(work, "print", "royal-family", "--only", "tiles,cards,rules")
    parts = ["tiles", "cards", "rules"]
    for part in parts:
        subprocess.run(["pdftoppm", "-png", "-r", "180", "-singlefile", f"out/royal-family/{part}.pdf", part], cwd=work, check=True)
    save(sheet([Image.open(work / f"{part}.png").reduce(3) for part in parts], 3, 12, "#d9cfb8"), "kit.png")

    save(sheet([tile(work, Path(name).parent, Path(name).name, 280) for name in TILES], 5), "tiles.png")
    save(sheet([captioned(tile(work, "base", "city-junction", 280, theme), theme, 280) for theme in THEMES], 5), "themes.png")
    looks = HERE / "looks.toml"
    save(sheet([tile(work, looks, one["id"], 280) for one in tomllib.loads(looks.read_text())["tile"]], 5), "terrain.png")
    save(library(work), "library.png")


with tempfile.TemporaryDirectory() as folder:
    main(Path(folder))
