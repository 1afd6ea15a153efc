"""The courts' robes, collars and sashes, drawn about x = 0 from the neck to the middle of the card at y = 175."""

from tools.art.cloth import STUDS, Band, draw_cloth
from tools.art.shapes import GOLD, WHITE, add_mirror_image, draw_circle, draw_path, transform_drawing


def draw_mantle(*bands: Band) -> str:
    """Return a king's robe, whose bands spread as they fall. They are given from the breast outwards."""
    return add_mirror_image(draw_cloth("0,112 0,136 0,156 0,175", "40,107 58,124 50,154 72,175", *bands))


def draw_bodice(*bands: Band) -> str:
    """Return a queen's bodice, whose bands narrow to the waist. They are given from the breast outwards."""
    return add_mirror_image(draw_cloth("0,116 0,136 0,156 0,175", "50,110 64,140 36,154 32,175", *bands))


def draw_doublet(*bands: Band) -> str:
    """Return a jack's doublet, whose bands are given from the breast outwards."""
    return add_mirror_image(draw_cloth("0,112 0,136 0,156 0,175", "54,111 50,134 54,156 44,175", *bands))


def draw_sleeves(*bands: Band) -> str:
    """Return both sleeves, which reach the frame. Their bands are given from the shoulder downwards."""
    return add_mirror_image(draw_cloth("14,103 56,108 92,116 111,138", "26,175 56,175 84,175 111,175", *bands))


def draw_yoke(*bands: Band) -> str:
    """Return a broad collar that hangs in a curve from shoulder to shoulder."""
    return draw_cloth("-20,103 -18,130 18,130 20,103", "-54,111 -46,167 46,167 54,111", *bands)


def draw_neckline(*bands: Band) -> str:
    return draw_cloth("-25,108 -24,141 24,141 25,108", "-41,109 -38,161 38,161 41,109", *bands)


def draw_collar(*bands: Band) -> str:
    return draw_cloth("-15,102 -10,114 10,114 16,102", "-31,107 -22,136 22,136 32,107", *bands)


def draw_lapels(*bands: Band) -> str:
    return add_mirror_image(draw_cloth("16,102 20,124 12,144 0,158", "46,107 50,134 34,160 14,175", *bands))


def draw_ruff() -> str:
    pleat = draw_path("M-4 0L-6.5 30Q0 38 6.5 30L4 0Z", WHITE, 'stroke-width="1"') + draw_circle(
        0, 29, 1.5, GOLD, 'stroke="none"'
    )
    return "".join(
        add_mirror_image(transform_drawing(pleat, 0, 92, angle, 1 + angle / 330)) for angle in range(100, -1, -20)
    )


def draw_necklace(jewel: str) -> str:
    pearls = "".join(
        draw_circle(x, 120 - x * x / 20, 2.2, WHITE, 'stroke-width=".7"') for x in (-13, 13, -9.5, 9.5, -5, 5)
    )
    return pearls + draw_circle(0, 122, 3.4, jewel, 'stroke-width="1"')


def draw_cuff(colour: str) -> str:
    """Return the cuff below a hand."""
    return draw_cloth(
        "-8,149 -2,151 6,151 12,149",
        "-14,167 -4,171 8,171 18,167",
        Band(1, WHITE),
        Band(2, colour, STUDS, GOLD),
        Band(1, GOLD),
    )


def draw_baldric(*bands: Band) -> str:
    """Return a sash from one figure's shoulder to the other's. It belongs to both halves."""
    return draw_cloth("-62,113 -56,170 38,196 44,241", "-44,109 -38,154 56,180 62,237", *bands)


def draw_girdle(*bands: Band) -> str:
    """Return a belt across the middle of the card. It belongs to both halves."""
    return draw_cloth("-111,167 -40,167 40,167 111,167", "-111,183 -40,183 40,183 111,183", *bands)


def draw_scarf(*bands: Band) -> str:
    """Return a band that waves across the middle of the card. It belongs to both halves."""
    return draw_cloth("-111,170 -50,134 50,198 111,162", "-111,188 -50,152 50,216 111,180", *bands)
