#!/usr/bin/env python3
"""Makes the two test fonts with fontTools. An em is 1,000 units, and a capital is 700 high."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0


def box(left, bottom, right, top):
    return [(left, bottom), (left, top), (right, top), (right, bottom)]


# The advance and the loops of each.
GLYPHS = {
    ".notdef": (900, []),
    "space": (300, []),
    "H": (600, [box(0, 0, 500, 700)]),
    "A": (500, [[(0, 0), (200, 700), (400, 0)]]),
    "V": (500, [[(0, 700), (400, 700), (200, 0)]]),
    "O": (400, [box(0, 0, 300, 700), box(100, 100, 200, 600)[::-1]]),
    "zhe": (800, [box(0, -200, 700, 100)]),
}
CHARACTERS = {" ": "space", "H": "H", "A": "A", "V": "V", "O": "O", "Ж": "zhe"}


def traced(pen, loops):
    for first, *rest in loops:
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    return pen


for name, is_ttf in (("blocks.ttf", True), ("blocks.otf", False)):
    font = FontBuilder(1000, isTTF=is_ttf)
    font.updateHead(created=0, modified=0)
    font.setupGlyphOrder(list(GLYPHS))
    font.setupCharacterMap({ord(character): glyph for character, glyph in CHARACTERS.items()})
    if is_ttf:
        font.setupGlyf({n: traced(TTGlyphPen(None), g[1]).glyph() for n, g in GLYPHS.items()})
        font.addOpenTypeFeatures("feature kern { pos A V -100; pos [V H] [O] -200; } kern;")
    else:
        pens = {n: traced(T2CharStringPen(g[0], None), g[1]) for n, g in GLYPHS.items()}
        font.setupCFF("Blocks", {}, {n: pen.getCharString() for n, pen in pens.items()}, {})
        pairs, font.font["kern"] = KernTable_format_0(), newTable("kern")
        pairs.coverage, pairs.kernTable = 1, {("A", "V"): -100, ("V", "O"): -200}
        font.font["kern"].version, font.font["kern"].kernTables = 0, [pairs]
    font.setupHorizontalMetrics({n: (g[0], 0) for n, g in GLYPHS.items()})
    font.setupHorizontalHeader(ascent=800, descent=-200, lineGap=100)
    font.font.recalcTimestamp = False
    font.save(Path(__file__).parent / name)
