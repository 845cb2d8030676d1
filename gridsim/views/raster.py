"""Scenes as pixels. Importing this needs Pillow."""

import math
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from gridsim.views.shapes import EDGE, PAPER, Box, Line, Scene, Shape, Text, Tile

_FINER = 4  # Pillow does not smooth edges, so shapes are drawn this much larger and reduced
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


class Canvas:
    """Draws scenes of one size in turn, and repaints only the tiles that differ from the last."""

    def __init__(self, width: int, height: int, zoom: int) -> None:
        self._zoom = zoom
        self._tiled = Image.new("RGB", (width * zoom, height * zoom), EDGE)
        self._tiled.paste(PAPER, (zoom, zoom, (width - 1) * zoom, (height - 1) * zoom))
        self._tiles: dict[tuple[int, int], Tile] = {}
        self._sprite = cache(self._drawn)

    def draw(self, scene: Scene) -> Image.Image:
        """A new image of `scene`."""
        zoom = self._zoom
        for (x, y), tile in self._tiles.items() - scene.tiles.items():
            right, bottom = x + tile.side, y + tile.side
            self._tiled.paste(PAPER, (x * zoom, y * zoom, right * zoom, bottom * zoom))
        for (x, y), tile in scene.tiles.items() - self._tiles.items():
            self._tiled.paste(self._sprite(tile), (x * zoom, y * zoom))
        self._tiles = scene.tiles
        image = self._tiled.copy()
        for shape in scene.above:
            if isinstance(shape, Text):
                _paint(ImageDraw.Draw(image), shape, zoom)
            else:
                _stroke(image, shape, zoom)
        return image

    def _drawn(self, tile: Tile) -> Image.Image:
        scale = self._zoom * _FINER
        image = Image.new("RGB", (tile.side * scale,) * 2, PAPER)
        pen = ImageDraw.Draw(image)
        for shape in tile.shapes:
            _paint(pen, shape, scale)
        return image.reduce(_FINER)


def _stroke(image: Image.Image, line: Line, zoom: int) -> None:
    """Draws a smooth line, through a mask of only the box around it."""
    xs, ys = zip(*line.points, strict=True)
    left, top = (math.floor(min(values) - line.width) for values in (xs, ys))
    right, bottom = (math.ceil(max(values) + line.width) for values in (xs, ys))
    mask = Image.new("L", ((right - left) * zoom * 2, (bottom - top) * zoom * 2))
    points = tuple((x - left, y - top) for x, y in line.points)
    _paint(ImageDraw.Draw(mask), Line(points, "#ffffff", line.width), zoom * 2)
    image.paste(line.colour, (left * zoom, top * zoom), mask.reduce(2))


def _paint(pen: ImageDraw.ImageDraw, shape: Shape, scale: int) -> None:
    if isinstance(shape, Box):
        left, top = round(shape.x * scale), round(shape.y * scale)
        right = max(round((shape.x + shape.width) * scale) - 1, left)
        bottom = max(round((shape.y + shape.height) * scale) - 1, top)
        radius = min(shape.radius * scale, (min(right - left, bottom - top) - 2) / 2)
        pen.rounded_rectangle((left, top, right, bottom), max(int(radius), 0), shape.colour)
    elif isinstance(shape, Line):
        points, half = [(x * scale, y * scale) for x, y in shape.points], shape.width * scale / 2
        pen.line(points, shape.colour, max(round(2 * half), 1))
        half = max(half - 0.5, 0)
        for x, y in points:
            pen.ellipse((x - half, y - half, x + half, y + half), shape.colour)
    else:
        size = max(round(shape.size * scale), 1)
        # Pillow's own font has one weight, so bold is the same text a little to each side.
        spread = max(round(size * 0.045), 1) if shape.bold else 0
        for shift in range(spread + 1):
            place = round(shape.x * scale - spread / 2) + shift, round(shape.y * scale)
            pen.text(place, shape.text, shape.colour, _font(size), _ANCHORS[shape.anchor])


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
