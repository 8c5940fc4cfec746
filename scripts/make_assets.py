"""Make the game's art and sounds in assets/. The same pictures and sounds come out each time."""

import wave
from pathlib import Path

import numpy as np
from matplotlib.image import imsave
from scipy.ndimage import gaussian_filter, zoom

ASSETS = Path(__file__).resolve().parent.parent / "assets"
RATE = 22_050
random = np.random.default_rng(7)


def sky(width: int = 2560, height: int = 1600) -> np.ndarray:
    def clouds() -> np.ndarray:
        small = random.normal(size=(height // 8, width // 8))
        layers = sum(gaussian_filter(small, size) * size**1.25 for size in (3, 7, 16, 36))
        return zoom(layers / layers.std(), 8, order=1)

    y, x = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
    band = np.exp(-(((y - 0.95 + 0.85 * x) / 0.3) ** 2))
    light = np.array([6, 8, 24]) + y[..., None] * np.array([7, 8, 20])
    for tint in ([26, 12, 44], [4, 20, 38]):
        light = light + (band * np.clip(0.6 + 0.35 * clouds(), 0, None))[..., None] * np.array(tint)
    for count, size, brightness in ((2600, 0.8, 90), (320, 1.2, 190), (36, 1.9, 255)):
        stars = np.zeros((height, width, 3))
        tints = np.array([[1, 1, 1], [0.7, 0.82, 1], [1, 0.88, 0.7]])[random.integers(3, size=count)]
        stars[random.integers(height, size=count), random.integers(width, size=count)] = (
            tints * random.uniform(0.3, 1, (count, 1))
        )
        light += gaussian_filter(stars, (size, size, 0)) * brightness * 2 * np.pi * size**2
    return light.clip(0, 255).astype(np.uint8)


def marble(size: int = 128) -> np.ndarray:
    y, x = np.mgrid[-1 : 1 : size * 1j, -1 : 1 : size * 1j] * 1.02
    out = np.hypot(x, y)
    lit = np.clip(-0.4 * x - 0.5 * y + 0.77 * np.sqrt(np.clip(1 - out**2, 0, 1)), 0, 1)[..., None]
    color = np.array([0.42, 0.62, 0.9]) * (1 - lit) + np.array([0.93, 0.98, 1]) * lit + 0.4 * lit**50
    return np.dstack([color, (1 - out) * size / 2]).clip(0, 1)


def glow(size: int = 128) -> np.ndarray:
    """White, to be tinted: a halo, a spark or a shadow."""
    out = np.hypot(*np.mgrid[-1 : 1 : size * 1j, -1 : 1 : size * 1j])
    return np.dstack([np.ones((size, size, 3)), np.clip(1 - out, 0, 1) ** 2])


def note(pitch: float, seconds: float, slide: float = 1, bright: float = 0.3) -> np.ndarray:
    time = np.arange(int(seconds * RATE)) / RATE
    phase = 2 * np.pi * np.cumsum(pitch * slide ** (time / seconds)) / RATE
    envelope = np.minimum(time / 0.003, 1) * np.exp(-4 * time / seconds) * (1 - time / seconds)
    return envelope * (np.sin(phase) + bright * np.sin(2 * phase) + bright / 2 * np.sin(3 * phase))


def tune(pitches: list[float], beat: float, ring: float) -> np.ndarray:
    sound = np.zeros(int((beat * len(pitches) + ring) * RATE))
    for index, pitch in enumerate(pitches):
        played = note(pitch, ring)
        sound[int(index * beat * RATE) :][: len(played)] += played
    return sound


def save_sound(name: str, sound: np.ndarray, loudness: float) -> None:
    with wave.open(str(ASSETS / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((sound / np.abs(sound).max() * loudness * 32767).astype("<i2").tobytes())


def main() -> None:
    imsave(ASSETS / "sky.jpg", sky(), pil_kwargs={"quality": 88})
    for name, picture in (("marble", marble()), ("glow", glow())):
        imsave(ASSETS / f"{name}.png", picture, metadata={"Software": None})
    save_sound("launch", note(140, 0.28, slide=2.6, bright=0.7), 0.6)
    save_sound("bounce", note(1500, 0.05) + 0.6 * note(2390, 0.05), 0.6)
    save_sound("rim", note(620, 0.08, slide=0.8) + 0.4 * note(1010, 0.08), 0.55)
    save_sound("win", tune([523, 659, 784], 0.09, 0.6), 0.6)
    save_sound("jackpot", tune([523, 659, 784, 1047, 784, 1047, 1319, 1568], 0.1, 1.0), 0.75)
    save_sound("nothing", note(262, 0.35, slide=0.9), 0.45)
    save_sound("loss", tune([247, 208, 165], 0.15, 0.55), 0.55)
    save_sound("retry", tune([440, 554], 0.07, 0.22), 0.35)


if __name__ == "__main__":
    main()
