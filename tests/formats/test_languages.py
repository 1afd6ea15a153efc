import pytest

from cardtable.formats.languages import find_seat
from cardtable.model.seats import Seat


@pytest.mark.parametrize(
    ("seat", "words"),
    [
        (Seat.NORTH, "N north Nord Noord Norte 北"),
        (Seat.EAST, "e East Est Ost Oost Este Øst Öst Ø"),
        (Seat.SOUTH, "S sud Süd Zuid Z Sur Syd"),
        (Seat.WEST, "W WEST Ouest Ovest Oeste Vest Väst V"),
        (None, "O o X Nor dealer"),
    ],
)
def test_a_word_names_its_seat_in_any_language(seat, words):
    assert {find_seat(word) for word in words.split()} == {seat}
