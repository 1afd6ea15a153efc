from functools import cache
from itertools import combinations, product
from math import dist

import pytest
from PySide6.QtGui import QColor, QImage, QPainter, QPalette, QTransform
from PySide6.QtSvg import QSvgRenderer

from cardtable.gui.widgets.text_colours import build_text_colours
from cardtable.model.cards import JACK, KING, NEW_DECK, QUEEN, Suit
from cardtable.render.style import COURT_COLOURS, SUIT_COLOURS
from cardtable.render.table.card_images import PADDING, CardImages
from cardtable.resources import RESOURCES_DIRECTORY
from tools.draw_cards import draw_all

pytestmark = pytest.mark.usefixtures("qapp")
PADDING_PIXELS = round(PADDING * 250)
COURTS = [card for card in NEW_DECK if card.rank in (JACK, QUEEN, KING)]
NUMBER_CARDS = [card for card in NEW_DECK if card.rank_label.isdigit()]
BACKGROUND_RGB = QColor("white").rgb()


def test_the_art_is_what_its_script_draws():
    assert [name for name, text in draw_all().items() if (RESOURCES_DIRECTORY / name).read_text("utf-8") != text] == []


@pytest.mark.parametrize("four_colours", [False, True])
def test_each_index_is_its_own_in_its_suits_colour(four_colours):
    images, indices = CardImages(250, 1, four_colours, with_numbers=False), set()
    for card in NEW_DECK:
        image = images.get_face_image(card).toImage()
        assert image.pixelColor(PADDING_PIXELS + 32, PADDING_PIXELS + 104) == QColor(
            SUIT_COLOURS[four_colours][card.suit]
        )
        index = image.copy(PADDING_PIXELS, PADDING_PIXELS, 58, 125)
        indices.add(bytes(index.constBits()))
    assert len(indices) == 52


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_cards_are_drawn_at_the_screens_own_pixels(ratio):
    image = CardImages(100, ratio, False, with_numbers=False).get_face_image(NEW_DECK[0])
    assert (image.width(), image.devicePixelRatio()) == (pytest.approx(114 * ratio, abs=1), ratio)


@cache
def render_card(card, width=250):
    image = QImage(width, width * 7 // 5, QImage.Format.Format_RGB32)
    image.fill(BACKGROUND_RGB)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES_DIRECTORY / "cards" / f"{card.code}.svg")).render(painter)
    return image


def iter_pixels(image):
    return product(range(image.width()), range(image.height()))


def is_blank(image):
    return all(image.pixel(*point) == BACKGROUND_RGB for point in iter_pixels(image))


def compute_difference_ratio(first_image, second_image):
    """Return the fraction of pixels that differ by more than antialiasing would explain."""
    first, second = (image.convertToFormat(QImage.Format.Format_Grayscale8) for image in (first_image, second_image))
    different_count = sum(
        abs(first.pixel(*point) % 256 - second.pixel(*point) % 256) > 60 for point in iter_pixels(first_image)
    )
    return different_count / (first_image.width() * first_image.height())


def test_nothing_but_the_index_is_in_its_column():
    def crop_rank(card):
        return render_card(card).copy(4, 10, 56, 72)

    def crop_suit_symbol(card):
        return render_card(card).copy(4, 82, 56, 48)

    twos = {card.suit: card for card in NUMBER_CARDS if card.rank == 2}
    assert [card for card in NEW_DECK if crop_suit_symbol(card) != crop_suit_symbol(twos[card.suit])] == []
    assert [card for card in NEW_DECK if not is_blank(crop_rank(card).copy(54, 0, 2, 72))] == []


def test_a_fan_shows_no_pip_below_an_index():
    assert [
        card for card in NEW_DECK if card not in COURTS and not is_blank(render_card(card).copy(6, 126, 54, 210))
    ] == []


def count_connected_regions(image, colour):
    """Return the number of connected regions of the colour."""
    remaining_pixels = {point for point in iter_pixels(image) if image.pixel(*point) == colour}
    region_count = 0
    while remaining_pixels:
        region_count += 1
        frontier = {remaining_pixels.pop()}
        while frontier:
            frontier = remaining_pixels & {
                (x + dx, y + dy) for x, y in frontier for dx, dy in product(range(-1, 2), repeat=2)
            }
            remaining_pixels -= frontier
    return region_count


def crop_centre(card):
    return render_card(card).copy(60, 10, 130, 330)


def test_a_number_card_has_that_many_pips_and_none_touches_another():
    counts = [
        count_connected_regions(crop_centre(card), QColor(SUIT_COLOURS[False][card.suit]).rgb())
        for card in NUMBER_CARDS
    ]
    assert counts == [int(card.rank_label) for card in NUMBER_CARDS]


@pytest.mark.parametrize("suit", Suit)
def test_pips_are_the_same_on_the_left_and_the_right(suit):
    middles = [crop_centre(card) for card in NUMBER_CARDS if card.suit is suit]
    assert (
        max(compute_difference_ratio(image, image.transformed(QTransform().scale(-1, 1))) for image in middles) < 0.002
    )


def test_a_court_is_the_same_either_way_up():
    images = [render_card(card, 100) for card in COURTS]
    assert max(compute_difference_ratio(image, image.transformed(QTransform().rotate(180))) for image in images) < 0.05


def test_the_twelve_courts_have_twelve_heads():
    heads = [render_card(card, 100).copy(34, 8, 32, 36) for card in COURTS]
    assert (
        min(compute_difference_ratio(first_item, second_item) for first_item, second_item in combinations(heads, 2))
        > 0.2
    )


@pytest.mark.parametrize("four_colours", [False, True])
def test_a_court_card_uses_only_its_suits_colours(four_colours):
    images = CardImages(250, 1, four_colours, with_numbers=False)
    all_colours = {
        colour
        for is_four_colour in (False, True)
        for suit in Suit
        for colour in (SUIT_COLOURS[is_four_colour][suit], *COURT_COLOURS[is_four_colour][suit])
    }
    for card in COURTS:
        image = images.get_face_image(card).toImage()
        pixel_colours = {
            image.pixelColor(PADDING_PIXELS + x, PADDING_PIXELS + y).name()
            for x, y in product(range(20, 230, 3), range(20, 175, 3))
        }
        assert pixel_colours & all_colours == {
            SUIT_COLOURS[four_colours][card.suit],
            *COURT_COLOURS[four_colours][card.suit],
        }, card


# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISION_MATRICES = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152286, 1.052583, -0.204868), (0.114503, 0.786281, 0.099216), (-0.003882, -0.048116, 1.051998)),
    "deuteranopia": ((0.367322, 0.860646, -0.227968), (0.280085, 0.672501, 0.047413), (-0.01182, 0.04294, 0.968881)),
}
TO_XYZ = (0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0178, 0.1095, 0.8728)  # as shares of white's


def apply_matrix(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def to_xyz(colour, vision_type="usual"):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
    return apply_matrix(TO_XYZ, apply_matrix(VISION_MATRICES[vision_type], linear))


def to_lab(colour, vision_type):
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in to_xyz(colour, vision_type))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def compute_min_distance(colours, vision_type):
    """Return the smallest CIE76 distance between two of the colours. About 2 is just noticeable."""
    return min(
        dist(to_lab(first_colour, vision_type), to_lab(second_colour, vision_type))
        for first_colour, second_colour in combinations(colours, 2)
    )


def compute_contrast(text_colour, background):
    darker, lighter = sorted(to_xyz(colour)[1] + 0.05 for colour in (text_colour, background))
    return lighter / darker


def get_panel_suit_colours(background, text):
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, QColor(background))
    palette.setColor(QPalette.ColorRole.Text, QColor(text))
    return build_text_colours(palette, four_colours=True).suits


def test_the_simulation_confuses_orange_with_green():
    pair = "#b45400", "#11772f"
    assert compute_min_distance(pair, "protanopia") < 12 < 60 < compute_min_distance(pair, "usual")


@pytest.mark.parametrize("vision_type", VISION_MATRICES)
def test_four_colours_stay_apart_under_red_green_colour_blindness(vision_type):
    assert compute_min_distance(SUIT_COLOURS[True], vision_type) > 28
    assert compute_min_distance(get_panel_suit_colours("white", "black"), vision_type) > 28
    assert compute_min_distance(get_panel_suit_colours("#2b2b2b", "white"), vision_type) > 20


def test_every_text_colour_has_enough_contrast_for_small_text():
    assert (
        min(
            compute_contrast(text_colour, "white")
            for text_colour in (*SUIT_COLOURS[True], *get_panel_suit_colours("white", "black"))
        )
        > 4.5
    )
    assert (
        min(compute_contrast(text_colour, "#2b2b2b") for text_colour in get_panel_suit_colours("#2b2b2b", "white"))
        > 4.5
    )
