"""Writes the pictures in this folder, with Pillow and so with other encoders than bastide has.

Each shows grass with a red north side once it is upright and in sRGB.
"""
import io
import struct
from itertools import product

from PIL import Image, ImageCms, ImageDraw, PngImagePlugin

GRASS, RED = (142, 176, 79), (200, 60, 50)
SRGB = ImageCms.createProfile("sRGB")
WHITE_POINT = (0.9642, 1, 0.8249)


def xyz(*values):
    return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(v * 65536) for v in values))


def profile(spaces, tags):
    table, data = struct.pack(">I", len(tags) + 1), b""
    for name, body in {b"wtpt": xyz(*WHITE_POINT), **tags}.items():
        table += name + struct.pack(">II", 144 + 12 * len(tags) + len(data), len(body))
        data += body + bytes(-len(body) % 4)
    head = struct.pack(">I4xI", 128 + len(table) + len(data), 0x02100000) + spaces
    head += struct.pack(">6H", 2000, 1, 1, 0, 0, 0) + b"acsp" + bytes(28) + xyz(*WHITE_POINT)[8:]
    return head.ljust(128, b"\0") + table + data


def adobe_rgb():
    curve = b"curv\0\0\0\0" + struct.pack(">IH", 1, 563)
    return profile(b"mntrRGB XYZ ", {
        b"rXYZ": xyz(0.6097, 0.3111, 0.0195), b"gXYZ": xyz(0.2053, 0.6257, 0.0609),
        b"bXYZ": xyz(0.1492, 0.0632, 0.7446), b"rTRC": curve, b"gTRC": curve, b"bTRC": curve})


def press():
    """Inks of which cyan alone is the grass, and magenta alone the red."""
    to_lab = ImageCms.buildTransform(SRGB, ImageCms.createProfile("LAB"), "RGB", "LAB")
    shown = {(0, 0, 0, 0): (255, 255, 255), (1, 0, 0, 0): GRASS, (0, 1, 0, 0): RED}
    grid = b""
    for inks in product((0, 1), repeat=4):
        lab = ImageCms.applyTransform(Image.new("RGB", (1, 1), shown.get(inks, (0, 0, 0))), to_lab)
        grid += struct.pack(">3H", *(value * 256 for value in lab.getpixel((0, 0))))
    identity, line = struct.pack(">9i", *[65536, 0, 0, 0] * 2, 65536), b"\0\0\xff\xff"
    table = b"mft2\0\0\0\0\4\3\2\0" + identity + b"\0\2\0\2" + line * 4 + grid + line * 3
    return profile(b"prtrCMYKLab ", {b"A2B0": table})


def tile(mode="RGB", grass=GRASS, red=RED):
    picture = Image.new(mode, (64, 64), grass)
    ImageDraw.Draw(picture).rectangle((0, 0, 63, 15), red)
    return picture


for ending in ("bmp", "gif"):
    tile().quantize(2).save(f"palette.{ending}")
tile().save("lossy.webp", quality=95)
tile().save("progressive.jpg", quality=95, progressive=True)
tile().save("rgb.jpg", quality=95, keep_rgb=True)

(exif := Image.Exif())[0x112] = 6
wide = ImageCms.profileToProfile(tile(), SRGB, io.BytesIO(adobe_rgb()))
for ending in ("jpg", "png", "tif", "webp"):
    more = {"quality": 95} if ending == "jpg" else {"lossless": True, "compression": "tiff_lzw"}
    tile().rotate(90).save(f"sideways.{ending}", exif=exif, **more)
    wide.save(f"adobe.{ending}", icc_profile=adobe_rgb(), **more)
    if ending in ("jpg", "tif"):
        tile("CMYK", (255, 0, 0, 0), (0, 255, 0, 0)).save(f"cmyk.{ending}", icc_profile=press(), **more)

(chunks := PngImagePlugin.PngInfo()).add(b"gAMA", (100000).to_bytes(4, "big"))
tile().point(lambda v: round(255 * ((v / 255 + 0.055) / 1.055) ** 2.4)).save("linear.png", pnginfo=chunks)
