#!/usr/bin/env python3
"""Makes horde's pictures, its bitmap font and its sounds, under horde/."""

import json
import math
import random

import compose
from compose import drums, melody, mix, noise, sine, square, tone, triangle
from draw import PALETTE, SOURCE, pictures, write_png

OUT = SOURCE.parent / "horde"
PALETTE.update({"i": "4b5563", "j": "434c5a", "I": "56616f", "J": "4a6150", "-": "aef0ff60", "~": "aef0ff28"})


def floor(seed):
    """Flagstones, with more moss on each."""
    dice = random.Random(seed)
    stone = lambda x, y: "j" if y % 8 == 7 or (x + y // 8 * 8) % 16 == 3 else dice.choice("i" * 24 + "I")
    mossy = lambda x, y: math.hypot(x - 4 * seed, y - 9) < seed * 1.5 * dice.random()
    return ["".join("J" if mossy(x, y) else stone(x, y) for x in range(16)) for y in range(16)]


def sword():
    """It points right, with the trail of a clockwise swing above it."""
    def pixel(x, y):
        if y in (7, 8):
            return "t" if x < 3 else "y" if x < 5 else "." if (x, y) == (25, 8) else "cw"[y - 7]
        if x in (3, 4) and 5 <= y <= 10:
            return "y"
        behind = math.atan2(7 - y, x + 4)
        is_trail = y < 7 and 12 < math.hypot(x + 4, y - 8) < 30
        return "-" if is_trail and behind < 0.13 else "~" if is_trail and behind < 0.3 else "."
    return ["".join(pixel(x, y) for x in range(26)) for y in range(16)]


def font():
    """The engine's own letters, with a dark rim."""
    sheet = (SOURCE.parent.parent / "sim/src/text/font_normal.txt").read_text().splitlines()
    glyphs = [(line[0], line[1:].split()) for line in sheet if " " <= line[0] <= "~"]
    page, lines = [["."] * 128 for _ in range(66)], []
    for number, (character, rows) in enumerate(glyphs):
        left, top, width = number % 16 * 8, number // 16 * 11, len(rows[0])
        ink = [(x + 1, y + 1) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"]
        for x, y in ink:
            for rim_x, rim_y in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                page[top + rim_y][left + rim_x] = "k"
        for x, y in ink:
            page[top + y][left + x] = "w" if y < 5 else "l"
        lines.append(f"char id={ord(character)} x={left} y={top} width={width + 2} height=11 "
                     f"xoffset=-1 yoffset=0 xadvance={width + 1} page=0")
    write_png(OUT / "lamp.png", page, 1)
    head = ['info face="Lamp" size=8', "common lineHeight=10 base=8 scaleW=128 scaleH=66 pages=1",
            'page id=0 file="lamp.png"', f"chars count={len(lines)}"]
    (OUT / "lamp.fnt").write_text("\n".join(head + lines) + "\n")


entries = []
drawn = [("floor", [floor(seed) for seed in range(4)]), ("sword", [sword()])]
for name, frames in [*pictures((SOURCE / "horde.txt").read_text()), *drawn]:
    for number, frame in enumerate(frames):
        write_png(OUT / "sprites" / f"{name}{f'_{number}' if len(frames) > 1 else ''}.png", frame, 1)
    entries.append("  " + json.dumps({"name": name, "path": f"horde/sprites/{name}", "frames": len(frames)}))
(OUT / "sprites.json").write_text("[\n" + ",\n".join(entries) + "\n]\n")
font()

compose.SOUNDS = OUT / "sounds"
save = compose.save
save("swing", tone(noise, 0.13, 1500, 5000, 0.14, 1.5))
save("hit", mix(tone(triangle, 0.06, 260, 110, 0.25), tone(noise, 0.03, 5000, None, 0.1)))
save("ember", tone(sine, 0.07, 700, 900, 0.2))
save("hurt", mix(tone(square, 0.25, 220, 50, 0.25), tone(noise, 0.2, 2500, 400, 0.3)))
save("level", melody(triangle, 0.06, "D5 F5 A5 D6 - -", 0.35))
save("dash", tone(noise, 0.16, 4000, 700, 0.16))
save("pulse", melody(sine, 0.1, "E2 - . D2 - . . . .", 0.6, 2))
save("move", tone(triangle, 0.03, 600, 650, 0.2))
save("choose", melody(triangle, 0.04, "A4 E5 -", 0.25))

bass = " ".join(f"{n}2 . {n}3 {n}2 . {n}2 {n}3 ." for n in "D D A# C D D G A".split())
air = """D5 - - F5 E5 - A4 -   D5 - F5 - A5 - G5 F5  F5 - - D5 A#4 - D5 -  E5 - - G5 E5 - C5 -
         D5 - - F5 A5 - D6 -   C6 - A5 - F5 - E5 D5  D5 - A#4 - G5 - F5 D5  C#5 - E5 - A4 - - ."""
save("night", mix(melody(triangle, 0.22, bass, 0.24, 0.6), melody(sine, 0.22, air, 0.13, 1.2), drums(0.22, "o'''x''o" * 8)))
bass = " ".join(f"{n}2 {n}2 {n}3 {n}2 {n}2 {n}3 {n}2 {n}3" for n in "D D# D C D D# F A".split())
air = """D5 - A5 - G#5 - F5 D5  D#5 - A#5 - A5 - G5 D#5  D5 F5 G#5 A5 D6 - - .  C6 - G5 - D#5 - C5 .
         D5 D5 A5 A5 G#5 G#5 F5 D5  D#5 G5 A#5 D#6 - - D6 A#5  C6 - A5 - F5 G5 G#5 A5  A5 - E5 - C#5 - A4 ."""
save("boss", mix(melody(square, 0.15, bass, 0.1, 0.5), melody(square, 0.15, air, 0.07, 0.7), drums(0.15, "o'xoo'x'" * 8)))
