"""A pale drawing for a card with no art. Each name gets its own, so that cards can be told apart across a table."""

from __future__ import annotations

import hashlib
import math

_RADIUS = 41


def emblem(name: str, color: str) -> str:
    """An SVG picture, far wider than it is high, so that filling a window crops only its sides."""
    dice = hashlib.sha256(name.encode()).digest()
    arms = 4 + dice[0] % 6
    first = dice[1] % 4
    figures = [_star, _petals, _polygons, _moons]
    outer, inner = figures[first], figures[(first + 1 + dice[2] % 3) % 4]
    rings = "".join(f'<circle r="{radius}"/>' for radius in range(56, 170, 14))
    rays = "".join(f'<path d="M{_at(48, n / arms / 6)}L{_at(190, n / arms / 6)}"/>' for n in range(arms * 6))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-600 -50 1200 100" preserveAspectRatio="xMidYMid slice">'
        f'<g stroke="{color}" fill="none" stroke-linejoin="round">'
        f'<g stroke-opacity=".2" stroke-width=".6">{rings if dice[3] % 2 else rays}</g>'
        f'<circle r="{_RADIUS + 3}" fill="#fff" stroke-width=".7"/>'
        f'<g fill="{color}" fill-opacity=".16" stroke-width="1.1">{outer(arms, _RADIUS, dice[4] / 255)}'
        f'<g transform="rotate({180 / arms:.1f})" fill-opacity=".4">{inner(arms, _RADIUS * 0.55, dice[5] / 255)}</g>'
        f'</g><circle r="{3 + dice[6] % 3}" fill="#fff"/></g></svg>'
    )


def _at(radius: float, turns: float) -> str:
    return f"{radius * math.sin(turns * math.tau):.1f} {-radius * math.cos(turns * math.tau):.1f}"


def _star(arms: int, radius: float, fullness: float) -> str:
    waist = radius * (0.35 + 0.35 * fullness) * math.cos(math.pi / arms)
    corners = (_at(waist if n % 2 else radius, n / arms / 2) for n in range(arms * 2))
    return f'<path d="M{"L".join(corners)}Z"/>'


def _petals(arms: int, radius: float, fullness: float) -> str:
    bulge, spread = radius * 0.75, (0.45 + 0.35 * fullness) / arms
    return "".join(
        f'<path d="M0 0Q{_at(bulge, turn - spread)} {_at(radius, turn)}Q{_at(bulge, turn + spread)} 0 0Z"/>'
        for turn in (n / arms for n in range(arms))
    )


def _polygons(arms: int, radius: float, fullness: float) -> str:
    second = radius if fullness > 0.5 else radius * math.cos(math.pi / arms)
    return "".join(
        f'<path d="M{"L".join(_at(reach, (n + shift) / arms) for n in range(arms))}Z"/>'
        for reach, shift in ((radius, 0), (second, 0.5))
    )


def _moons(arms: int, radius: float, fullness: float) -> str:
    size = radius * (0.3 + 0.2 * fullness)
    centres = (_at(radius - size, n / arms) for n in range(arms))
    return "".join(f'<circle r="{size:.1f}" transform="translate({centre})"/>' for centre in centres)
