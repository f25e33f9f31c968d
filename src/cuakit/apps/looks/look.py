"""What each look's number stands for."""

from __future__ import annotations

from dataclasses import dataclass

_GOLDEN_ANGLE = 137.5  # steps of it spread any number of hues evenly
# Each font has a size at which its lines are about as long as Inter's, so that no more text is cut off.
_FONTS = (
    ("", 1.0),
    ('"Liberation Sans", Arial, Helvetica, sans-serif', 1.04),
    ('"DejaVu Sans", Verdana, sans-serif', 0.92),
    ('"Liberation Serif", "Times New Roman", serif', 1.12),
    ('"DejaVu Serif", Georgia, serif', 0.91),
)


@dataclass(frozen=True)
class Look:
    hue: float  # degrees by which the app's own colour is turned
    is_dark: bool
    font: str  # empty for the app's own
    font_scale: float
    spacing: float  # scales vertical padding and the height of rows
    rounding: float
    panel_scale: float
    is_mirrored: bool  # whether side panels are on the other side

    @classmethod
    def numbered(cls, number: int) -> Look:
        """Return a look. Its parts cycle at different rates, so that any few numbers in a row differ widely."""
        font, font_scale = _FONTS[number % len(_FONTS)]
        return cls(
            hue=number % 144 * _GOLDEN_ANGLE % 360,
            is_dark=number % 2 == 1,
            font=font,
            font_scale=font_scale,
            spacing=(1, 0.85, 1.15)[number % 3],
            rounding=(1, 0.2, 1.5, 0.6, 1.2, 0, 0.8)[number % 7],
            panel_scale=(1, 1.12, 0.94)[number // 2 % 3],
            is_mirrored=number % 4 >= 2,
        )
