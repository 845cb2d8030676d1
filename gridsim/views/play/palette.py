"""The colours of the screen itself. Those of pieces and terrain are the theme's."""

BACK, PANEL, FLOOR, LIT = "#14161b", "#1c1f27", "#20242d", "#343c4f"
TEXT, FAINT, ACCENT = "#d9dde5", "#7d8597", "#f2c14e"
GOOD, BAD = "#5fd38d", "#ff7b72"


def mixed(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` in it."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def visible(colour: str) -> str:
    """`colour`, lightened if it would be lost against the floor."""
    return mixed(colour, "#ffffff", 0.2) if max(bytes.fromhex(colour[1:])) < 0x50 else colour
