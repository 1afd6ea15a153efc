import pytest

from tests.checker.student_programs import format_bridge_output, format_input, generate_decks

SEVEN_ACES_HIGH = """Player 1: AS 2S 3S 4H 5H 6D KC
Player 2: 7S 8S 9S 7H 8H 9D QC
Player 3: AH 2H 3H 4S 5S 6C KD
Player 4: 10S JS 10H JH 2D 3D 4D
Player 1's best card: AS
Player 2's best card: QC
Player 3's best card: AH
Player 4's best card: JH
"""
# The deck runs ♠A to ♠K, and then hearts. North gets cards 1 to 3, and 13 and 14.
FIVE_IN_THREES = "S: H4 H5 S7 S8 S9\nW: H6 H7 ST SJ SQ\nN: HA S2 S3 SK SA\nE: H2 H3 S4 S5 S6\n"
PACKETS_OF_THREE_OPTIONS = "--cards 5 --packet 3 --suits hscd"


def test_the_last_round_is_smaller_and_the_suits_are_in_the_given_order(shell):
    assert shell(f"cardtable shuffle --ordered --dealer W {PACKETS_OF_THREE_OPTIONS}").stdout == FIVE_IN_THREES


def test_one_card_each_reads_back_with_its_deck(shell):
    result = shell("cardtable shuffle --ordered --dealer W --cards 1 --show-deck | cardtable deal --cards 1")
    assert result.stdout == "S: S3\nW: S4\nN: SA\nE: S2\n"


@pytest.mark.parametrize(
    ("option", "advice"),
    [("--cards 14", "from 1 to 13"), ("--packet 0", "from 1 to 13"), ("--suits SHDD", "each of S, H, D and C once")],
)
def test_a_bad_option_says_what_would_be_right(shell, option, advice):
    result = shell(f"cardtable check - {option}")
    assert (result.returncode, advice in result.stderr) == (2, True)


def test_the_first_exercise_is_checked_by_custom_rules(shell, tmp_path):
    (tmp_path / "out").write_text(FIVE_IN_THREES)
    shell("cardtable shuffle --ordered --dealer W --to deck -o in")
    assert shell(f"cardtable check out --input in {PACKETS_OF_THREE_OPTIONS}").returncode == 0
    result = shell(
        "cardtable shuffle --ordered --dealer W --cards 5 | cardtable check - --input in --cards 5 --packet 3"
    )
    assert result.stdout == "<stdin>:1: deal 1: the cards were dealt one at a time, but should go 3 at a time\n"


def test_aces_decide_the_best_card(shell, tmp_path):
    (tmp_path / "out").write_text(SEVEN_ACES_HIGH)
    assert shell("cardtable check out --rules five-card --cards 7 --aces high").returncode == 0
    assert "best card is KC, not AS: aces are low" in shell("cardtable check out --rules five-card --cards 7").stdout


def test_hands_of_another_size_point_to_the_option(shell, tmp_path):
    (tmp_path / "out").write_text(SEVEN_ACES_HIGH)
    assert "give --cards 7" in shell("cardtable check out --rules five-card").stderr


def test_one_mistake_in_twelve_hands_is_reported_once(shell, tmp_path):
    deals = generate_decks("NWS")
    (tmp_path / "in").write_text(format_input(deals))
    (tmp_path / "out").write_text("".join(line[:-3] + "\n" for line in format_bridge_output(deals).splitlines()))
    (line,) = shell("cardtable check out --input in").stdout.splitlines()
    assert line.startswith("out:1: deal 1: South has 12 of 13 cards")
    assert line.endswith("(and 11 more like it, on lines 2 to 12)")


def test_a_picture_follows_the_order_of_the_suits(shell, tmp_path):
    for name, suits in (("usual", ""), ("same", "--suits CDSH"), ("other", "--suits HSDC")):
        shell(f"cardtable shuffle --ordered {suits} -o {name}.png")
    usual, same, other = ((tmp_path / f"{name}.png").read_bytes() for name in ("usual", "same", "other"))
    assert usual == same != other
