import pytest

from cardtable.tasks import run_to_completion
from cardtable.workspace.boards.match import compute_match
from tests.samples import DEAL, OTHER_DEAL, build_pbn_game, read_boards


def format_table_result(number, contract, tricks, deal=DEAL, **extra_tags):
    tags = {"Vulnerable": "None", "Declarer": "S", "Contract": contract, "Result": tricks, **extra_tags}
    return build_pbn_game(number, deal, "".join(f'[{name} "{value}"]\n' for name, value in tags.items()))


def build_match(*texts):
    return run_to_completion(compute_match(read_boards("".join(texts).encode())[0]))


def test_rooms_decide_who_gains_and_boards_with_no_score_are_counted():
    match = build_match(
        format_table_result(1, "4S", 9, Room="Closed"),  # 420 and 50 make 470, which is 10 IMPs
        format_table_result(2, "Pass", "", Room="Open"),  # 90 is 3 IMPs
        format_table_result(1, "4S", 10, Room="Open"),
        format_table_result(2, "1NT", 7, Room="Closed"),
        format_table_result(3, "1NT", 7, Room="Open"),
        format_table_result(3, "1NT", "", Room="Closed"),
        format_table_result(4, "1NT", 7, Room="Open"),
    )
    assert match.swings == {2: 10, 1: -3}
    assert match.format_summary().splitlines() == [
        "Open NS 10 – Open EW 3 IMPs, 2 boards",
        "Left out: 2 boards without a score at each of two tables",
    ]


def test_without_rooms_the_first_table_is_the_home_teams_and_each_match_has_its_total():
    match = build_match(
        format_table_result(1, "3NT", 9, HomeTeam="Reds", VisitTeam="Blues"),  # 400 less 150 is 6 IMPs
        format_table_result(1, "2NT", 9),
        format_table_result(1, "1C", 7, OTHER_DEAL),  # 70 less 90 is 1 IMP
        format_table_result(1, "1NT", 7, OTHER_DEAL),
    )
    assert match.format_summary().splitlines() == [
        "Reds 6 – Blues 0 IMPs, 1 board",
        "First NS 0 – First EW 1 IMPs, 1 board",
    ]


def test_a_lin_header_names_the_teams():
    deal = "md|3S876HKT98DQJTC765,S532H7654D864CA32,SAK4HQJ2D9753CK84,|sv|o|"
    match = build_match(f"vg|Cup,1,I,1,1,Reds,80,Blues,99|rs|3NS-1,3NS=|\nqx|o1|{deal}pg||\nqx|c1|{deal}pg||\n")
    assert match.format_summary() == "Reds 0 – Blues 10 IMPs, 1 board"


@pytest.mark.parametrize(
    "other_tables",
    [
        format_table_result(2, "1NT", 7),
        format_table_result(1, "1NT", 7, OTHER_DEAL),
        format_table_result(1, "1NT", 7, Room="Open"),
        format_table_result(1, "1NT", 7) + format_table_result(1, "1NT", 8),
    ],
)
def test_unpaired_boards_form_no_match(other_tables):
    assert build_match(format_table_result(1, "4S", 10, Room="Open"), other_tables).format_summary() == ""
