#!/usr/bin/env python3
"""Turns the pictures in shump.txt and colony.txt into PNGs and manifests under sprites/.

A picture starts with `= NAME`, then one line for each row of pixels. Frames stand side by side,
with a space between them. Each letter is a colour of PALETTE, and a dot is clear. `flash` after
the name adds NAME_flash, the same shape in white.
"""

import json
import struct
import zlib
from pathlib import Path

SOURCE = Path(__file__).parent
PALETTE = {
    "k": "14121f", "K": "2e2b45", "s": "565a75", "S": "8b93ab", "l": "c5cddb", "w": "ffffff",
    "n": "1f3a78", "b": "2f6fd0", "B": "4db2f5", "c": "aef0ff",
    "d": "1d4d36", "g": "2f7d3f", "G": "5cc24a", "h": "b6f06a",
    "m": "7a1c3d", "r": "e0364a", "o": "ff8a2b", "y": "ffdf4d",
    "v": "47286e", "p": "8c46c2", "P": "e07bf0", "f": "f5c49c",
    "u": "4a2e24", "t": "7d5034", "T": "b5814a", "e": "e0b877",
    "1": "67a349", "2": "5d9844", "3": "76b253",  # grass
    "4": "75593a", "5": "654a31", "6": "876a46",  # mud
    "7": "3a7cc4", "8": "4c90d4", "9": "2e66ab",  # water
    "a": "b3a58c", "A": "c7bba2", "z": "91846f",  # cobbles
    ",": "14121f48", ".": "00000000",  # shadow, clear
}


def write_png(path, rows, zoom):
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    def line(row):
        return b"\0" + b"".join(bytes.fromhex(PALETTE[c].ljust(8, "f")) * zoom for c in row)

    header = struct.pack(">IIBBBBB", len(rows[0]) * zoom, len(rows) * zoom, 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(line(row) * zoom for row in rows), 9)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def pictures(text):
    """Yields each picture's name and frames."""
    for block in text.split("= ")[1:]:
        heading, *lines = block.strip().splitlines()
        name, *flags = heading.split()
        frames = list(zip(*(line.split() for line in lines)))
        if len({len(row) for line in lines for row in line.split()}) != 1:
            raise SystemExit(f"{name}: its rows differ in length")
        yield name, frames
        if "flash" in flags:
            white = lambda row: "".join(c if c == "." else "w" for c in row)
            yield f"{name}_flash", [[white(row) for row in frame] for frame in frames]


def build(game, manifest, zoom):
    entries = []
    for name, frames in pictures((SOURCE / f"{game}.txt").read_text()):
        path = f"sprites/{game}/{name}"
        for number, frame in enumerate(frames):
            suffix = f"_{number}" if len(frames) > 1 else ""
            write_png(SOURCE.parent / f"{path}{suffix}.png", frame, zoom)
        entries.append("  " + json.dumps({"name": name, "path": path, "frames": len(frames)}))
    (SOURCE.parent / "sprites" / manifest).write_text("[\n" + ",\n".join(entries) + "\n]\n")


if __name__ == "__main__":
    build("shump", "sprites.json", zoom=1)
    build("colony", "colony.json", zoom=2)
