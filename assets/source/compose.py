#!/usr/bin/env python3
"""Synthesises the sounds and music of shump and colony as 8-bit WAV files under sounds/."""

import math
import random
import wave
from pathlib import Path

SOUNDS = Path(__file__).parent.parent / "sounds"
RATE = 11025
HISS = random.Random(1).choices([-1, -0.5, 0.5, 1], k=4096)


# Wave shapes. Each takes a phase in cycles.
def square(phase):
    return 1 if phase % 1 < 0.5 else -1


def triangle(phase):
    return 4 * abs((phase + 0.75) % 1 - 0.5) - 1


def sine(phase):
    return math.sin(phase * math.tau)


def noise(phase):
    return HISS[int(phase) % len(HISS)]


def tone(shape, seconds, hertz, end_hertz=None, volume=0.5, decay=1.0):
    """One fading note, which may slide in pitch."""
    count, phase, samples = int(seconds * RATE), 0, []
    for index in range(count):
        progress = index / count
        phase += hertz * ((end_hertz or hertz) / hertz) ** progress / RATE
        samples.append(shape(phase) * volume * min(1, index / 20) * (1 - progress) ** decay)
    return samples


def pitch(note):
    """The frequency of a note such as A4 or C#5."""
    semitone = "C C# D D# E F F# G G# A A# B".split().index(note[:-1])
    return 440 * 2 ** ((semitone - 9) / 12 + int(note[-1]) - 4)


def melody(shape, beat_seconds, notes, volume=0.35, decay=1.0):
    """Notes of one beat each. A dash holds the note before it, and a dot rests."""
    beat, samples = int(beat_seconds * RATE), []
    for note in notes.replace(" -", "-").split():
        length = beat * (1 + note.count("-"))
        if note != ".":
            sound = tone(shape, length / RATE, pitch(note.rstrip("-")), None, volume, decay)
        samples += fit([] if note == "." else sound, length)
    return samples


def drums(beat_seconds, pattern):
    kit = {
        "o": tone(sine, 0.1, 150, 45, 0.3),
        "x": tone(noise, 0.09, 4500, None, 0.12, 2),
        "'": tone(noise, 0.025, 9000, None, 0.05),
    }
    return [sample for hit in pattern for sample in fit(kit[hit], int(beat_seconds * RATE))]


def fit(samples, length):
    return (samples + [0] * length)[:length]


def mix(*tracks):
    length = max(map(len, tracks))
    return [sum(column) for column in zip(*(fit(track, length) for track in tracks))]


def save(name, samples):
    SOUNDS.mkdir(exist_ok=True)
    with wave.open(str(SOUNDS / f"{name}.wav"), "wb") as file:
        file.setparams((1, 1, RATE, 0, "NONE", ""))
        file.writeframes(bytes(round(128 + 127 * max(-1, min(1, s))) for s in samples))


if __name__ == "__main__":
    save("shoot", tone(square, 0.08, 1300, 420, 0.14))
    save("hit", mix(tone(square, 0.05, 320, 180, 0.16), tone(noise, 0.04, 6000, None, 0.15)))
    save("explode", mix(tone(noise, 0.32, 3600, 500, 0.4, 1.6), tone(sine, 0.2, 140, 40, 0.4)))
    save("crash", mix(tone(noise, 0.9, 2400, 120, 0.5, 1.4), tone(square, 0.6, 200, 30, 0.2)))
    save("zap", tone(triangle, 0.11, 520, 980, 0.22))
    save("pickup", melody(square, 0.05, "E5 G5 B5 E6 -", 0.18))
    save("wave", melody(square, 0.08, "A4 C5 E5 A5 - -", 0.16))
    save("game_over", melody(triangle, 0.18, "E5 D5 C5 B4 A4 - - -", 0.5))
    save("click", tone(triangle, 0.04, 900, 1200, 0.3))
    save("order", melody(triangle, 0.05, "G4 D5 -"))
    save("refuse", melody(square, 0.09, "D3 A2 -", 0.2, 0.4))
    save("chop", mix(tone(noise, 0.09, 2200, 700, 0.25, 2), tone(sine, 0.08, 260, 120, 0.3)))
    save("build", melody(triangle, 0.06, "C4 . G4", 0.4, 2))

    bass = " ".join(f"{n}2 {n}2 {n}3 {n}2 {n}2 {n}3 {n}2 {n}3" for n in "A A F G A A F E".split())
    lead = """A4 - C5 E5 - D5 C5 D5  E5 - - A4 - . A4 B4  C5 - A4 F5 - E5 C5 A4  B4 - D5 G5 - - D5 B4
              A4 - C5 E5 - G5 E5 G5  A5 - - E5 - . E5 G5  F5 - E5 C5 - A4 C5 D5  E5 - B4 G#4 - B4 E5 ."""
    save("shump_theme", mix(
        melody(triangle, 0.19, bass, 0.24, 0.5),
        melody(square, 0.19, lead, 0.07, 0.7),
        drums(0.19, "o'x'oox'" * 8),
    ))

    chords = "C3 G3 E4 A2 E3 C4 F2 C3 A3 G2 D3 B3 C3 G3 E4 E3 B3 G4 F2 C3 A3 G2 D3 B3"
    air = "E5 - G5 E5 D5 C5 A4 - C5 D5 - - E5 G5 A5 G5 - E5 C5 A4 C5 D5 - -"
    save("colony_theme", mix(melody(triangle, 0.6, chords, 0.2), melody(sine, 0.6, air, 0.16, 1.5)))
