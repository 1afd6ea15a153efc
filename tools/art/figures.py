"""The twelve court figures, each put together from a head, a robe and something to hold."""

from collections.abc import Callable
from typing import NamedTuple

from cardtable.model.cards import JACK, KING, QUEEN, Suit
from tools.art import faces, headwear, held_objects
from tools.art.cloth import (
    BARS,
    BEADS,
    CHECKS,
    CHEVRONS,
    ERMINE,
    FLOWERS,
    LAUREL,
    LOZENGES,
    ROPE,
    SCALLOPS,
    SLASHES,
    STUDS,
    TEETH,
    Band,
    draw_cloth,
    draw_strands,
)
from tools.art.faces import AUBURN, BARE_NECK, BLOND, BROWN, NECK, RAVEN, SILVER
from tools.art.robes import (
    draw_baldric,
    draw_bodice,
    draw_collar,
    draw_doublet,
    draw_girdle,
    draw_lapels,
    draw_mantle,
    draw_necklace,
    draw_neckline,
    draw_ruff,
    draw_scarf,
    draw_sleeves,
    draw_yoke,
)
from tools.art.shapes import (
    CREAM,
    DULL_STEEL,
    GOLD,
    OUTLINE_COLOUR,
    RUBY,
    STEEL,
    WHITE,
    add_mirror_image,
    draw_circle,
    draw_path,
    flip_horizontally,
    transform_drawing,
)

BRAID = Band(1, GOLD)
FUR = Band(4, WHITE, ERMINE)
HEAVY_BROW, MEDIUM_BROW, FINE_BROW = 3, 2, 1.1  # eyebrows


class Figure(NamedTuple):
    body: str
    sash: str
    neck: str
    head: str
    held_object: str


def draw_king_of_spades(suit_colour: str, shade: str) -> Figure:
    head = (
        add_mirror_image(faces.draw_rolled_hair(SILVER))
        + faces.draw_full_face(HEAVY_BROW)
        + faces.draw_long_beard(SILVER)
    )
    return Figure(
        draw_sleeves(BRAID, Band(4, shade, FLOWERS, CREAM), BRAID, Band(4, shade), Band(2, suit_colour))
        + draw_mantle(
            Band(3, GOLD, CHEVRONS, suit_colour), Band(4, shade), Band(3, WHITE, LOZENGES, suit_colour), BRAID
        ),
        draw_girdle(BRAID, Band(4, suit_colour, BEADS, GOLD), BRAID),
        draw_yoke(FUR, FUR, Band(2, GOLD)),
        head + headwear.draw_spiked_crown(shade),
        held_objects.draw_sword(),
    )


def draw_king_of_hearts(suit_colour: str, shade: str) -> Figure:
    hair = faces.draw_rolled_hair(BLOND)
    head = (
        transform_drawing(flip_horizontally(hair), 4)
        + faces.draw_turned_face(HEAVY_BROW)
        + hair
        + faces.draw_curly_beard(BLOND)
    )
    return Figure(
        draw_sleeves(Band(2, GOLD, BEADS, shade), Band(5, suit_colour, FLOWERS, GOLD), BRAID, Band(4, shade))
        + draw_mantle(
            Band(3, shade, LOZENGES, GOLD), Band(3, suit_colour), Band(2, GOLD, TEETH, shade), Band(2, suit_colour)
        ),
        draw_scarf(BRAID, Band(4, shade, LAUREL, GOLD), BRAID),
        draw_path("M-20 104H20V156H-20Z", suit_colour)
        + draw_cloth("-7,110 -7,126 -7,142 -7,158", "7,110 7,126 7,142 7,158", Band(1, GOLD, STUDS, shade))
        + draw_lapels(BRAID, FUR, FUR),
        head + headwear.draw_arched_crown(suit_colour),
        held_objects.draw_sceptre(),
    )


def draw_king_of_diamonds(suit_colour: str, shade: str) -> Figure:
    head = faces.draw_profile(HEAVY_BROW) + faces.draw_profile_beard(SILVER) + faces.draw_profile_hair(SILVER)
    return Figure(
        draw_sleeves(
            Band(2, suit_colour),
            Band(4, shade, CHEVRONS, CREAM),
            BRAID,
            Band(3, suit_colour),
            Band(2, GOLD, TEETH, OUTLINE_COLOUR),
        )
        + draw_mantle(
            Band(3, suit_colour), BRAID, Band(4, OUTLINE_COLOUR, LOZENGES, GOLD), BRAID, Band(3, suit_colour)
        ),
        draw_baldric(BRAID, Band(5, WHITE, ERMINE), BRAID),
        NECK + draw_yoke(Band(2, suit_colour), Band(3, GOLD, LOZENGES, suit_colour), FUR),
        flip_horizontally(head + headwear.draw_leafy_crown(suit_colour)),
        held_objects.draw_axe(),
    )


def draw_king_of_clubs(suit_colour: str, shade: str) -> Figure:
    hair = faces.draw_rolled_hair(BROWN)
    head = (
        transform_drawing(flip_horizontally(hair), 4)
        + faces.draw_turned_face(HEAVY_BROW)
        + hair
        + faces.draw_forked_beard(BROWN)
    )
    return Figure(
        draw_sleeves(
            Band(3, shade), Band(3, GOLD, TEETH, suit_colour), Band(4, shade, FLOWERS, CREAM), Band(2, suit_colour)
        )
        + draw_mantle(Band(3, shade, FLOWERS, CREAM), BRAID, FUR, Band(3, shade)),
        draw_girdle(Band(1, GOLD, LOZENGES, suit_colour)),
        draw_yoke(Band(3, shade), Band(3, suit_colour, BEADS, GOLD), Band(3, GOLD, SCALLOPS, shade)),
        flip_horizontally(head + headwear.draw_flared_crown(shade)),
        held_objects.draw_orb(),
    )


def draw_queen_of_spades(suit_colour: str, shade: str) -> Figure:
    veil = draw_path("M-34 52C-44 76-44 98-54 118H54C44 98 44 76 34 52Z", suit_colour)
    parting = add_mirror_image(draw_path("M0 44L24 54V68C16 60 5 58 0 50Z", RAVEN.colour))
    head = (
        faces.draw_turned_face(FINE_BROW)
        + faces.draw_lips(-6)
        + parting
        + add_mirror_image(headwear.draw_gable_hood(suit_colour))
    )
    return Figure(
        veil
        + draw_sleeves(BRAID, Band(4, shade, FLOWERS, CREAM), BRAID, Band(3, suit_colour, BEADS, WHITE), Band(3, shade))
        + draw_bodice(Band(3, GOLD, LOZENGES, suit_colour), Band(4, suit_colour), BRAID, Band(3, shade)),
        draw_scarf(BRAID, Band(4, shade, BEADS, WHITE), BRAID),
        BARE_NECK + draw_neckline(Band(2, WHITE), Band(4, GOLD, STUDS, suit_colour)) + draw_necklace(RUBY),
        flip_horizontally(head),
        held_objects.draw_star_wand(),
    )


def draw_queen_of_hearts(suit_colour: str, shade: str) -> Figure:
    head = faces.draw_full_face(FINE_BROW, 1.5) + faces.draw_lips(0) + add_mirror_image(faces.draw_long_hair(BLOND))
    return Figure(
        draw_sleeves(Band(2, GOLD, SCALLOPS, shade), Band(5, suit_colour, SLASHES, WHITE), BRAID, Band(4, suit_colour))
        + draw_bodice(
            Band(3, CREAM, CHEVRONS, suit_colour), BRAID, Band(5, suit_colour, FLOWERS, CREAM), Band(2, shade)
        ),
        draw_girdle(BRAID, Band(4, shade, BEADS, WHITE), BRAID),
        draw_path("M-26 70H26V116H-26Z", BLOND.strand)
        + BARE_NECK
        + draw_neckline(Band(3, WHITE, SCALLOPS, GOLD), Band(3, shade, BEADS, GOLD))
        + draw_necklace(RUBY),
        head + headwear.draw_coronet(suit_colour),
        held_objects.draw_rose(),
    )


def draw_queen_of_diamonds(suit_colour: str, shade: str) -> Figure:
    positions = (29, 73), (31, 62), (26, 52), (17, 51), (6, 48)
    curls = add_mirror_image("".join(faces.draw_curl(x, y, AUBURN, 7.5) for x, y in positions))
    hair = draw_path("M-30 74C-40 24 40 24 32 74Z", AUBURN.colour)
    head = (
        hair
        + faces.draw_turned_face(FINE_BROW)
        + faces.draw_lips(-6)
        + transform_drawing(curls, 1)
        + draw_circle(25, 86, 3, WHITE)
    )
    return Figure(
        draw_sleeves(Band(2, suit_colour), BRAID, Band(4, shade, LOZENGES, CREAM), BRAID, Band(4, suit_colour))
        + draw_bodice(
            Band(3, OUTLINE_COLOUR, BEADS, WHITE),
            BRAID,
            Band(4, suit_colour),
            Band(3, GOLD, LAUREL, suit_colour),
            Band(2, suit_colour),
        ),
        draw_scarf(Band(1, GOLD), Band(3, WHITE, LOZENGES, suit_colour), Band(1, GOLD)),
        draw_ruff(),
        head + headwear.draw_tiara(suit_colour),
        held_objects.draw_fan(suit_colour),
    )


def draw_queen_of_clubs(suit_colour: str, shade: str) -> Figure:
    veil = draw_cloth(
        "12,44 20,70 14,96 26,122",
        "22,40 48,52 40,92 58,116",
        Band(2, WHITE),
        Band(2, WHITE),
        Band(2, GOLD, STUDS, suit_colour),
    )
    hair = draw_path("M-21 56C-22 34 26 30 28 62C29 78 22 88 12 88C2 82 2 62-21 56Z", RAVEN.colour)
    combed = draw_strands("-14,54 4,58 4,76 13,84", "-4,46 20,44 28,66 20,82", 4, RAVEN.strand)
    plait = draw_cloth("6,82 10,100 4,120 8,142", "20,82 23,100 16,120 15,142", Band(1, RAVEN.colour, CHEVRONS, GOLD))
    head = (
        veil
        + faces.draw_profile(FINE_BROW, RUBY)
        + plait
        + hair
        + combed
        + draw_circle(12, 80, 6.5, GOLD)
        + draw_circle(12, 80, 2.8, RUBY)
    )
    return Figure(
        draw_sleeves(BRAID, Band(4, shade, LAUREL, CREAM), BRAID, Band(2, suit_colour), Band(4, shade))
        + draw_bodice(
            Band(3, GOLD, FLOWERS, suit_colour),
            Band(3, shade),
            Band(2, WHITE, TEETH, suit_colour),
            Band(3, suit_colour),
        ),
        draw_girdle(BRAID, Band(4, shade, LAUREL, GOLD), BRAID),
        BARE_NECK + draw_neckline(Band(2, GOLD), Band(4, suit_colour, BEADS, WHITE)) + draw_necklace(shade),
        flip_horizontally(head + transform_drawing(headwear.draw_coronet(shade), 7, 1, 6)),
        held_objects.draw_lily(),
    )


def draw_jack_of_spades(suit_colour: str, shade: str) -> Figure:
    whisker = draw_path("M-24 86C-18 85-14 90-9 85C-10 94-19 92-25 89.5Z", BROWN.colour, 'stroke-width="1"')
    head = faces.draw_profile(MEDIUM_BROW) + whisker + faces.draw_profile_hair(BROWN)
    return Figure(
        draw_sleeves(BRAID, *[Band(2, DULL_STEEL, SCALLOPS, STEEL)] * 3, BRAID, Band(3, shade), BRAID)
        + draw_doublet(Band(4, shade), BRAID, Band(4, WHITE, CHECKS, suit_colour), BRAID, Band(2, suit_colour)),
        draw_baldric(BRAID, Band(4, suit_colour, STUDS, GOLD), BRAID),
        NECK + draw_collar(Band(2, STEEL), Band(2, STEEL), Band(2, GOLD, BEADS)),
        flip_horizontally(head + headwear.draw_helmet(shade)),
        held_objects.draw_halberd(),
    )


def draw_jack_of_hearts(suit_colour: str, shade: str) -> Figure:
    head = faces.draw_profile(MEDIUM_BROW) + faces.draw_profile_hair(BLOND)
    return Figure(
        draw_sleeves(
            Band(2, shade), Band(5, suit_colour, BARS, GOLD), Band(2, shade, BEADS, WHITE), Band(3, suit_colour), BRAID
        )
        + draw_doublet(
            Band(2, GOLD, BEADS, shade), Band(4, suit_colour), Band(3, WHITE, CHEVRONS, shade), Band(3, shade)
        ),
        flip_horizontally(draw_baldric(BRAID, Band(4, shade, FLOWERS, WHITE), BRAID)),
        NECK + draw_collar(Band(2, GOLD), Band(4, WHITE, TEETH, suit_colour)),
        head + headwear.draw_flat_cap(suit_colour),
        held_objects.draw_laurel(),
    )


def draw_jack_of_diamonds(suit_colour: str, shade: str) -> Figure:
    head = (
        faces.draw_full_face(MEDIUM_BROW, -1.8) + faces.draw_mouth(0) + add_mirror_image(faces.draw_curly_hair(BROWN))
    )
    return Figure(
        draw_sleeves(
            BRAID, Band(5, suit_colour, SLASHES, GOLD), Band(2, OUTLINE_COLOUR, BEADS, WHITE), Band(4, suit_colour)
        )
        + draw_doublet(Band(2, WHITE, BEADS), Band(3, suit_colour), Band(4, shade, LOZENGES, CREAM), BRAID),
        draw_girdle(BRAID, Band(4, OUTLINE_COLOUR, CHEVRONS, GOLD), BRAID),
        NECK + draw_collar(Band(4, WHITE), Band(3, suit_colour, SCALLOPS, WHITE)),
        head + headwear.draw_beret(suit_colour),
        held_objects.draw_pennant(suit_colour),
    )


def draw_jack_of_clubs(suit_colour: str, shade: str) -> Figure:
    hair = faces.draw_rolled_hair(AUBURN)
    head = (
        transform_drawing(flip_horizontally(hair), 4)
        + faces.draw_turned_face(MEDIUM_BROW)
        + faces.draw_mouth(-6)
        + hair
    )
    return Figure(
        draw_sleeves(
            Band(2, shade), Band(4, GOLD, ROPE, suit_colour), Band(3, shade), Band(2, CREAM, TEETH, suit_colour), BRAID
        )
        + draw_doublet(Band(2, CREAM, CHEVRONS, suit_colour), Band(4, shade), BRAID, Band(3, suit_colour, STUDS, GOLD)),
        draw_baldric(BRAID, Band(4, suit_colour, LOZENGES, CREAM), BRAID),
        NECK + draw_yoke(Band(1, WHITE), Band(3, shade), Band(3, GOLD, TEETH, shade)),
        head + headwear.draw_hunting_cap(shade),
        held_objects.draw_arrow(shade),
    )


FIGURES: dict[tuple[int, Suit], Callable[[str, str], Figure]] = {
    (KING, Suit.SPADES): draw_king_of_spades,
    (KING, Suit.HEARTS): draw_king_of_hearts,
    (KING, Suit.DIAMONDS): draw_king_of_diamonds,
    (KING, Suit.CLUBS): draw_king_of_clubs,
    (QUEEN, Suit.SPADES): draw_queen_of_spades,
    (QUEEN, Suit.HEARTS): draw_queen_of_hearts,
    (QUEEN, Suit.DIAMONDS): draw_queen_of_diamonds,
    (QUEEN, Suit.CLUBS): draw_queen_of_clubs,
    (JACK, Suit.SPADES): draw_jack_of_spades,
    (JACK, Suit.HEARTS): draw_jack_of_hearts,
    (JACK, Suit.DIAMONDS): draw_jack_of_diamonds,
    (JACK, Suit.CLUBS): draw_jack_of_clubs,
}
