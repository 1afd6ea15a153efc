"""Dotted hands whose suits are marked as well."""

import pytest

from tests.samples import DEAL, OTHER_DEAL, format_dotted_deal, read_boards, read_single_board

N, E, S, W = "SAK4.HQJ2.D9753.CK84", "SQJT9.HA3.DAK2.CQJT9", "S876.HKT98.DQJT.C765", "S532.H7654.D864.CA32"
MARKED = f"N:{N} {E} {S} {W}"


@pytest.mark.parametrize(
    "text",
    [
        MARKED,
        MARKED.lower(),
        MARKED.translate(str.maketrans("SHDC", "♠♥♦♣")),
        MARKED.replace("T", "10"),
        MARKED.replace(" ", ","),
        f"S:{S} {W} {N} {E}",
        f"What do you bid with {MARKED}.",
        f"N:{N} {E} {S}\n{W}",
        f"N:{N} {E} {S} -",
        f"n {N} e {E} s {S} w {W}",
        f"N: {N}\nE: {E}\nS: {S}\nW: {W}",
        f'[Deal "{MARKED}"]',
        f'[Deal "{MARKED.replace(" ", ",")}"]',
    ],
)
def test_the_marks_change_nothing(text):
    assert format_dotted_deal(read_single_board(text)) == DEAL


def test_a_void_is_a_mark_alone():
    text = "N:SAKQJT98765432.H.D.C S.HAKQJT98765432.D.C S-.H-.DAKQJT98765432.C- S.H.D.CAKQJT98765432"
    assert format_dotted_deal(read_single_board(text)) == OTHER_DEAL


@pytest.mark.parametrize("form", ["{}", '[Deal "{}"]'])
def test_marks_in_another_order_are_not_read_as_spades_first(form):
    boards, [diagnostic] = read_boards(form.format(f"N:{N} HA3.SQJT9.DAK2.CQJT9 {S} {W}"))
    assert boards == []
    assert "HA3" in diagnostic.message


def test_marked_hands_outside_a_pbn_tag_are_pointed_out():
    assert "not in a tag" in read_boards(f'[Board "1"]\n{MARKED}\n')[1][0].message
