#!/usr/bin/env python3
"""Makes the sprites, the tileset image and the sounds of towers, under towers/.

The pictures are in towers.txt, in the form that draw.py reads. The map is edited in Tiled.
"""

import json
import random
import sys
import wave
from pathlib import Path

sys.dont_write_bytecode = True  # Keeps a cache folder out of the package.
from compose import RATE, melody, mix, noise, sine, square, tone, triangle
from draw import pictures, write_png

SOURCE = Path(__file__).parent
TOWERS = SOURCE.parent / "towers"
TILE = 16
COLUMNS = 8


def speckled(seed, base, specks, count):
    chance = random.Random(seed)
    rows = [[base] * TILE for _ in range(TILE)]
    for _ in range(count):
        x, y, color = chance.randrange(TILE - 1), chance.randrange(TILE), chance.choice(specks)
        rows[y][x] = rows[y][x + chance.randrange(2)] = color
    return rows


def grass(seed, flower=None):
    rows = speckled(seed, "1", "23", 7)
    for x, y in [(3, 4), (11, 10)][: seed % 3]:
        x, y = x + seed % 2, y + seed // 2
        rows[y][x] = rows[y + 1][x + 1] = rows[y][x + 2] = "g" if flower else "2"
        if flower:
            rows[y - 1][x + 1] = rows[y - 2][x] = rows[y - 2][x + 2] = rows[y - 3][x + 1] = flower
            rows[y - 2][x + 1] = "o"
    return rows


def patch(fill, rims, joins):
    """`fill`, with a rounded, rough edge of grass on each side that `joins` leaves out.

    Its bits are right, down, left and up, from the lowest.
    """
    rows = [list(row) for row in fill]
    for y in range(TILE):
        for x in range(TILE):
            gaps = [TILE - 1 - x, TILE - 1 - y, x, y]
            right, down, left, up = (TILE if joins >> n & 1 else gap for n, gap in enumerate(gaps))
            across, along = min(left, right), min(up, down)
            depth = min(across - (y % 7 in (2, 3)), along - (x % 7 in (3, 4)), across + along - 4)
            if depth < len(rims):
                rows[y][x] = rims[depth] if depth >= 0 else "1"
    return rows


def water(phase):
    rows = [["7"] * TILE for _ in range(TILE)]
    for x, y in [(3, 5), (9, 9), (5, 12)]:
        rows[y][x + phase : x + phase + 3] = "8c8" if (x + y // 4) % 2 == phase else "888"
    return rows


def tileset(scenery):
    """A row of grass and scenery, two of road, and two for each of the water's two frames."""
    tiles = [grass(0), grass(1), grass(2, "w"), grass(4, "y"), *scenery]
    tiles += [patch(speckled(joins, "e", "TA", 6), "2T", joins) for joins in range(16)]
    tiles += [patch(water(phase), "2t9", joins) for phase in (0, 1) for joins in range(16)]
    bands = [tiles[start : start + COLUMNS] for start in range(0, len(tiles), COLUMNS)]
    return ["".join("".join(tile[y]) for tile in band) for band in bands for y in range(TILE)]


def draw():
    found = dict(pictures((SOURCE / "towers.txt").read_text()))
    write_png(TOWERS / "meadow.png", tileset(found.pop("scenery")), 1)
    write_png(TOWERS / "keep.png", found.pop("keep")[0], 1)
    entries = []
    for name, frames in found.items():
        path = f"towers/sprites/{name}"
        for number, frame in enumerate(frames):
            suffix = f"_{number}" if len(frames) > 1 else ""
            write_png(TOWERS.parent / f"{path}{suffix}.png", frame, 1)
        entries.append(json.dumps({"name": name, "path": path, "frames": len(frames)}))
    (TOWERS / "sprites.json").write_text("[\n  " + ",\n  ".join(entries) + "\n]\n")


def compose():
    sounds = {
        "archer": mix(tone(triangle, 0.07, 900, 300, 0.25), tone(noise, 0.04, 6000, None, 0.08)),
        "cannon": mix(tone(sine, 0.22, 130, 40, 0.5), tone(noise, 0.2, 2200, 300, 0.25, 2)),
        "frost": tone(sine, 0.14, 1500, 2600, 0.14),
        "coin": melody(square, 0.045, "B5 E6 -", 0.1),
        "place": mix(tone(noise, 0.06, 1800, None, 0.25), melody(triangle, 0.06, "C4 G4 -", 0.4)),
        "deny": melody(square, 0.08, "D3 A#2", 0.18),
        "breach": mix(tone(noise, 0.35, 1200, 150, 0.35), tone(square, 0.35, 160, 60, 0.2)),
        "horn": melody(square, 0.13, "D4 A4 - -", 0.15, 0.4),
        "won": melody(triangle, 0.13, "C5 E5 G5 C6 - G5 C6 - - -", 0.45, 0.6),
        "lost": melody(triangle, 0.22, "E4 D#4 D4 A3 - -", 0.45, 0.6),
    }
    (TOWERS / "sounds").mkdir(exist_ok=True)
    for name, samples in sounds.items():
        with wave.open(str(TOWERS / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 1, RATE, 0, "NONE", ""))
            file.writeframes(bytes(round(128 + 127 * sample) for sample in samples))


if __name__ == "__main__":
    draw()
    compose()
