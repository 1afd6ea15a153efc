"""The courts' crowns, hoods and caps, which sit on a brow at y = 54."""

from tools.art.cloth import BEADS, CHECKS, LOZENGES, ROPE, STUDS, TEETH, Band, draw_cloth, draw_strands
from tools.art.shapes import (
    DULL_STEEL,
    GOLD,
    NO_STROKE,
    OUTLINE_COLOUR,
    RUBY,
    STEEL,
    WHITE,
    add_mirror_image,
    draw_circle,
    draw_line,
    draw_path,
    fill_path,
    transform_drawing,
)


def _draw_circlet(colour: str, pattern: str, pattern_colour: str) -> str:
    return draw_cloth(
        "-31,47 -12,43 12,43 31,47", "-29,57 -12,53 12,53 29,57", Band(1, colour, pattern, pattern_colour)
    )


def _draw_pearl(x: float, y: float, radius: float = 2.8) -> str:
    return draw_circle(x, y, radius, WHITE, 'stroke-width="1"')


def draw_spiked_crown(colour: str) -> str:
    cap = draw_path("M-32 48C-36 20 36 20 32 48Z", colour)
    points = draw_path(
        "M-30 48L-42 24Q-29 40-24 38L-20 22Q-13 40-8 37L0 19L8 37Q13 40 20 22L24 38Q29 40 42 24L30 48Z", GOLD
    )
    return (
        cap
        + points
        + add_mirror_image(_draw_pearl(42, 24) + _draw_pearl(20, 22))
        + _draw_pearl(0, 19)
        + _draw_circlet(GOLD, LOZENGES, colour)
    )


def draw_arched_crown(colour: str) -> str:
    cap = draw_path("M-30 48C-50 24-18 18 0 27C18 18 50 24 30 48Z", colour)
    arch = draw_cloth("0,24 22,14 54,22 31,48", "0,30 20,21 42,26 25,47", Band(1, GOLD, BEADS, WHITE))
    middle = draw_path("M-4 26H4L7 46H-7Z", GOLD) + draw_circle(0, 21, 4.5, GOLD)
    return (
        cap
        + add_mirror_image(arch + draw_path("M10 46L16 35L22 47Z", GOLD))
        + middle
        + _draw_circlet(GOLD, BEADS, colour)
    )


def draw_leafy_crown(colour: str) -> str:
    leaf = draw_path("M-7 2L-3-9C-13-6-13-19-4-16Q-6-22 0-27Q6-22 4-16C13-19 13-6 3-9L7 2Z", GOLD) + draw_circle(
        0, -13, 2, RUBY, NO_STROKE
    )
    cap = draw_path("M-29 48C-28 24 28 24 29 48Z", colour)
    return (
        cap
        + add_mirror_image(transform_drawing(leaf, 24, 46, 20))
        + transform_drawing(leaf, 0, 44)
        + _draw_circlet(colour, LOZENGES, GOLD)
    )


def draw_flared_crown(colour: str) -> str:
    body = draw_cloth(
        "-43,25 -16,16 16,16 43,25", "-31,47 -12,43 12,43 31,47", Band(1, GOLD), Band(4, GOLD, TEETH, colour)
    )
    return body + _draw_pearl(0, 33) + _draw_circlet(GOLD, STUDS, RUBY)


def draw_coronet(colour: str) -> str:
    points = draw_path("M-22 46L-31 27Q-19 39-15 23Q-6 37 0 20Q6 37 15 23Q19 39 31 27L22 46Z", GOLD)
    band = draw_cloth("-24,43 -10,37 10,37 24,43", "-22,50 -10,44 10,44 22,50", Band(1, GOLD, BEADS, colour))
    return points + add_mirror_image(_draw_pearl(31, 26) + _draw_pearl(15, 23)) + _draw_pearl(0, 20, 3.2) + band


def draw_tiara(colour: str) -> str:
    rays = "".join(
        transform_drawing(draw_path("M-5-26L0-42L5-26Z", GOLD) + _draw_pearl(0, -42, 2.3), 0, 63, angle)
        for angle in range(-40, 41, 20)
    )
    return rays + draw_cloth("-25,43 -12,29 12,29 25,43", "-21,49 -10,37 10,37 21,49", Band(1, colour, BEADS, WHITE))


def draw_gable_hood(colour: str) -> str:
    """Return one side of the hood."""
    lappet = draw_cloth(
        "22,58 25,74 24,90 21,106", "35,52 39,72 38,92 35,110", Band(1, WHITE), Band(3, GOLD, LOZENGES, colour)
    )
    gable = draw_cloth("0,46 8,48 16,52 22,58", "0,32 12,35 26,42 35,52", Band(1, WHITE), Band(3, GOLD, BEADS, RUBY))
    return (
        draw_path("M0 34V18L8 30L18 22L21 36L34 31L31 50Z", GOLD)
        + _draw_pearl(18, 22, 2.4)
        + _draw_pearl(34, 31, 2.4)
        + lappet
        + gable
    )


def draw_helmet(colour: str) -> str:
    plume = draw_path("M-6 28C0 10 40 14 50 40C54 54 48 66 54 78C38 72 40 54 30 44Z", colour)
    combed = draw_strands("2,24 22,14 48,30 47,62", "10,28 26,26 38,44 44,66", 3, WHITE)
    bowl = draw_path("M-26 52C-28 18 30 18 31 54Z", STEEL) + fill_path(
        "M8 28C22 30 29 40 30 52H17Q18 38 8 28Z", DULL_STEEL
    )
    brim = draw_cloth("-38,50 -16,45 16,46 36,56", "-28,57 -12,53 14,54 38,65", Band(1, GOLD, BEADS, OUTLINE_COLOUR))
    return plume + combed + bowl + brim


def draw_flat_cap(colour: str) -> str:
    top = draw_cloth("-42,28 -16,19 18,19 44,30", "-28,47 -12,43 12,43 30,47", Band(1, GOLD), Band(5, colour))
    return (
        top
        + draw_line("M-26 31l6 11M-13 28l3 12M1 27V40M15 28l-3 12M28 32l-6 11", 2.6, GOLD)
        + _draw_circlet(WHITE, CHECKS, OUTLINE_COLOUR)
    )


def _draw_feather() -> str:
    vane = draw_path("M0 0C-2-22 22-36 40-24C48-17 48-4 43 6C40-4 36-10 28-11C18-12 8-6 0 0Z", WHITE)
    return vane + draw_line("M2-3C12-24 36-28 42-6M14-16l1-7M22-20l3-6M30-20l6-4M22-19l3 6M30-19l3 7", 0.8, DULL_STEEL)


def draw_beret(colour: str) -> str:
    cap = draw_path("M-28 52C-56 52-52 30-24 25C4 19 40 28 39 44Q38 51 28 52Z", colour)
    slashes = fill_path(
        "M-30 44Q-39 38-34 31Q-28 36-30 44ZM-17 41Q-25 34-19 28Q-13 34-17 41ZM-4 40Q-10 32-3 26Q2 33-4 40Z", GOLD
    )
    return (
        cap
        + slashes
        + transform_drawing(_draw_feather(), 12, 45, -4, 0.95)
        + _draw_circlet(GOLD, ROPE, colour)
        + draw_circle(13, 45, 5, GOLD)
        + _draw_pearl(13, 45, 2)
    )


def draw_hunting_cap(colour: str) -> str:
    crown = draw_path("M-28 52C-18 34-2 22 14 20C24 26 30 40 31 54Z", colour)
    brim = draw_cloth(
        "-44,55 -14,50 14,44 37,36",
        "-44,56 -16,56 12,55 31,60",
        Band(1, GOLD),
        Band(3, OUTLINE_COLOUR, STUDS, GOLD),
        Band(1, GOLD),
    )
    return crown + transform_drawing(_draw_feather(), 10, 46, -8, 0.95) + brim
