import json

INVALID_GAME_JSON = (
    '[\n{"hands": {"N": ["SA"]}},\n{"dealer": "N", "hands": {"N": ["SA"]}, "game": {"auction": ["1S", "1C"]}}\n]'
)


def test_a_game_error_is_a_located_warning_only_when_the_game_is_requested(shell, tmp_path):
    (tmp_path / "a.json").write_text(INVALID_GAME_JSON)
    result = shell("cardtable deal a.json --game --to json")
    assert result.stderr == "a.json:3: note: deal 2 has East bid 1♣, which is not higher than 1♠\n"
    assert (result.returncode, json.loads(result.stdout)[1]["game"]["auction"]) == (0, ["1S"])
    assert "1♣" not in shell("cardtable deal a.json --to json").stderr


def test_a_format_without_game_support_warns(shell):
    line = "cardtable shuffle --seed 1 | cardtable deal --game --to "
    assert "cardtable: note: deck has no place for --game\n" in shell(line + "deck").stderr
    assert "--game" not in shell(line + "pbn").stderr
