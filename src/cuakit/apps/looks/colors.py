"""Changing colours so that the contrast between any two of them stays as it was."""

from __future__ import annotations

import colorsys
import re
from dataclasses import dataclass

PATTERN = re.compile(r"#(?:[0-9a-f]{8}|[0-9a-f]{6}|[0-9a-f]{3,4})\b|rgb\(\d+ \d+ \d+ / \d+%\)|\bwhite\b(?!-)")
_FLARE = 0.05  # what WCAG adds to both luminances of a contrast ratio
_DARKEST = 0.012  # the luminance that white gets
_TEXT_BOOST = 1.35  # at the same ratio, grey text is harder to read on dark than on light
_DARK_SATURATION = 0.5  # a pale tint that is made dark at its own saturation is garish


@dataclass(frozen=True)
class Color:
    rgb: tuple[float, ...]  # each from 0 to 1
    alpha: float = 1

    @classmethod
    def parse(cls, text: str) -> Color:
        if text.startswith("rgb"):
            *rgb, percent = map(int, re.findall(r"\d+", text))
            return cls(tuple(part / 255 for part in rgb), percent / 100)
        digits = "fff" if text == "white" else text[1:]
        parts = [
            part / 255
            for part in bytes.fromhex(digits if len(digits) > 4 else re.sub("(.)", r"\1\1", digits))
        ]
        return cls(tuple(parts[:3]), *parts[3:])

    def __str__(self) -> str:
        return "#" + bytes(round(255 * part) for part in (*self.rgb, self.alpha)).hex().removesuffix("ff")

    @property
    def luminance(self) -> float:
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in self.rgb)
        return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)

    @property
    def hue(self) -> float:
        return colorsys.rgb_to_hls(*self.rgb)[0] * 360

    @property
    def is_vivid(self) -> bool:
        """Whether it is bright and strongly coloured, and so stands out on light and on dark alike."""
        return max(self.rgb) - min(self.rgb) > 0.6 and self.luminance > 0.25

    def _with(self, hue: float, saturation_scale: float, luminance: float) -> Color:
        saturation, low, high = colorsys.rgb_to_hls(*self.rgb)[2] * saturation_scale, 0.0, 1.0
        for _ in range(12):
            color = Color(
                colorsys.hls_to_rgb(hue / 360 % 1, middle := (low + high) / 2, saturation), self.alpha
            )
            low, high = (middle, high) if color.luminance < luminance else (low, middle)
        return color

    def turned(self, degrees: float) -> Color:
        return self._with(self.hue + degrees, 1, self.luminance)

    def for_dark(self) -> Color:
        """Return its counterpart in a dark theme. Text keeps about the contrast that it had."""
        luminance = (1 + _FLARE) * (_DARKEST + _FLARE) / (self.luminance + _FLARE) - _FLARE
        luminance *= _TEXT_BOOST if luminance > 0.1 else 1
        return self._with(self.hue, _DARK_SATURATION if self.luminance > 0.5 else 0.85, min(luminance, 1))
