"""Icons, which are drawn on a grid of 24 with y downward."""

from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from lightyear.ui.painting import stroke
from lightyear.ui.theme import Color

# A `line` goes through its points, a `fill` is their polygon, a `dot` and a `ring` have a centre and
# a radius, an `arc` also two angles, and a `bar` is a rectangle's corner and size.
_ICONS = {
    "select": "fill 6 3 6 19 10.2 15.2 13 21.5 15.8 20.2 13 14.2 18.5 14",
    "slot": "ring 12 12 8; arc 12 12 4.5 200 290",
    "peg": "dot 12 12 4",
    "row": "dot 4 12 2.4; dot 12 12 2.4; dot 20 12 2.4",
    "arc": "dot 3 7 2; dot 5.7 13.4 2; dot 12 16 2; dot 18.3 13.4 2; dot 21 7 2",
    "field": "dot 4 5 2; dot 12 5 2; dot 20 5 2; dot 8 12 2; dot 16 12 2;"
    "dot 4 19 2; dot 12 19 2; dot 20 19 2",
    "rail": "line 4 20 10 8 20 5; dot 4 20 2.2; dot 10 8 2.2; dot 20 5 2.2",
    "curve": "arc 20 20 15 180 270; dot 5 20 2.2; dot 20 5 2.2",
    "polygon": "line 12 3 21 10 17 20 6 20 3 9 12 3",
    "box": "line 4 6 20 6 20 18 4 18 4 6",
    "launcher": "dot 12 19 3; line 12 13 12 3; line 8 7 12 3 16 7",
    "more": "line 12 5 12 19; line 5 12 19 12",
    "undo": "line 9 4 4 9 9 14; line 4 9 14 9; arc 14 14.5 5.5 -90 90; line 14 20 9 20",
    "redo": "line 15 4 20 9 15 14; line 20 9 10 9; arc 10 14.5 5.5 90 270; line 10 20 15 20",
    "fit": "line 4 9 4 4 9 4; line 15 4 20 4 20 9; line 20 15 20 20 15 20; line 9 20 4 20 4 15",
    "help": "arc 12 8.5 4.5 180 430; line 13.5 12.7 12 14 12 15.5; dot 12 20 1.4",
    "align_left": "line 4 3 4 21; bar 7 6 14 4; bar 7 14 8 4",
    "align_centres": "line 12 3 12 21; bar 4 6 16 4; bar 7.5 14 9 4",
    "align_right": "line 20 3 20 21; bar 3 6 14 4; bar 9 14 8 4",
    "align_top": "line 3 4 21 4; bar 6 7 4 14; bar 14 7 4 8",
    "align_middles": "line 3 12 21 12; bar 6 4 4 16; bar 14 7.5 4 9",
    "align_bottom": "line 3 20 21 20; bar 6 3 4 14; bar 14 9 4 8",
    "distribute_across": "line 4 4 4 20; line 20 4 20 20; bar 10 7 4 10",
    "distribute_uphill": "line 4 4 20 4; line 4 20 20 20; bar 7 10 10 4",
    "flip_left_to_right": "fill 10 4 10 20 2 20; line 14.5 6 14.5 19.3 21 19.3 14.5 6",
    "flip_top_to_bottom": "fill 4 10 20 10 20 2; line 6 14.5 19.3 14.5 19.3 21 6 14.5",
    "turn_left": "arc 12 13 7.5 -130 150; line 7.5 2.5 6.5 7.8 12 8.8",
    "turn_right": "arc 12 13 7.5 30 310; line 16.5 2.5 17.5 7.8 12 8.8",
    "duplicate": "line 9 9 20 9 20 20 9 20 9 9; line 5 15 4 15 4 4 15 4 15 5",
    "single_out": "dot 12 5 3.4; ring 5 12 2; ring 19 12 2; ring 12 19 2",
    "break_up": "ring 6 6 2.6; ring 18 6 2.6; ring 6 18 2.6; ring 18 18 2.6",
    "delete": "line 4 7 20 7; line 9 7 9 4 15 4 15 7; line 6 7 7 20 17 20 18 7",
    "star": "fill 12 0.8 14.9 8.7 23.4 9 16.8 14.3 19 22.5 12 17.8 5 22.5 7.2 14.3 0.6 9 9.1 8.7",
    # What follows an outcome, so that colour is never its only sign.
    "game_over": "fill 6 3.5 20.5 18 18 20.5 3.5 6; fill 18 3.5 20.5 6 6 20.5 3.5 18",
    "retry": "arc 12 12.5 8.7 -5 270; arc 12 12.5 7.1 -5 270; fill 11.5 0 19 4.8 11.5 9.5",
    "cross": "line 7 7 17 17; line 17 7 7 17",
    "open": "line 7 10 12 15 17 10",
}
_SIDE = 96


@lru_cache(maxsize=256)
def icon(name: str, size: int, color: Color) -> Surface:
    large, zoom = Surface((_SIDE, _SIDE), pygame.SRCALPHA), _SIDE / 24
    large.fill((*color, 0))
    for kind, *words in map(str.split, _ICONS[name].split(";")):
        values = [float(word) * zoom for word in words]
        points = list(map(Vector2, values[::2], values[1::2]))
        if kind in ("ring", "arc"):
            first, last = map(float, words[3:] or (0, 360))
            angles = (first + (last - first) * step / 32 for step in range(33))
            points = [points[0] + Vector2(values[2], 0).rotate(angle) for angle in angles]
        if kind == "dot":
            pygame.draw.aacircle(large, color, points[0], values[2])
        elif kind == "bar":
            pygame.draw.rect(large, color, values, border_radius=4)
        elif kind == "fill":
            pygame.draw.polygon(large, color, points)
        else:
            stroke(large, color, points, 1.8 * zoom)
    return pygame.transform.smoothscale(large, (max(size, 1),) * 2)
