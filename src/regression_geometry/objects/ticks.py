"""Round numbers along an axis."""

import math

import numpy as np

from regression_geometry.objects.marks import Array

MOST_TICKS = 100


def round_step(span: float, most: float = 8) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that cuts `span` into `most` or fewer."""
    power = 10.0 ** math.floor(math.log10(span / most))
    return next(m * power for m in (1, 2, 5, 10) if span / (m * power) <= most + 1e-9)


def ticks(low: float, high: float, step: float) -> Array:
    step *= math.ceil((high - low) / step / MOST_TICKS)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return (float(first) + np.arange(last - first + 1)) * step


def tick_texts(values: Array, step: float) -> list[str]:
    """The numbers as prose, all to the same precision."""
    largest = float(np.abs(values).max(initial=0))
    unit, suffix = 1.0, ""
    if largest >= 1e12 or 0 < largest < 1e-4:
        exponent = math.floor(math.log10(largest))
        unit, suffix = 10.0**exponent, f"e{exponent}".replace("-", "−")
    elif largest >= 1e6 and step >= 1e4:
        unit, suffix = 1e6, "M"
    elif largest >= 1e4 and step >= 1e3:
        unit, suffix = 1e3, "k"
    places = next(
        (p for p in range(12) if abs(round(step / unit, p) * unit - step) < step / 200), 12
    )
    grouping = "," if largest / unit >= 1e4 else ""  # years keep their four plain digits
    return [
        f"{value / unit:{grouping}.{places}f}{suffix}".replace("-", "−") if value else "0"
        for value in values
    ]
