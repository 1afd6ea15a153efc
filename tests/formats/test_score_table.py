from cardtable.formats.pbn.score_table import parse_score_table
from tests.samples import build_pbn_game, read_single_board


def parse_table(text):
    return parse_score_table(read_single_board(build_pbn_game(1, extra_tags=text).encode()))


def test_quoted_cells_column_formats_comments_and_empty_cells():
    table = parse_table(
        r"""[ScoreTable "+PairId_NS\2R;Names_NS\20L;Lead;-Score_NS\5R;Score_EW\5R"]
 1 "Pair 1; {a} \"b\"" - "420" - {a comment}
12 ""                  -     - 50 ; another
"""
    )
    assert table.columns == ("PairId_NS", "Names_NS", "Score_NS", "Score_EW")
    assert table.rows == (("1", 'Pair 1; {a} "b"', "420", ""), ("12", "", "", "50"))
    assert not table.is_ragged


def test_a_short_table_is_known_to_be_ragged():
    assert parse_table('[ScoreTable "A;B"]\n1 2\n3\n') == (("A", "B"), (("1", "2"), ("3", "")), True)


def test_no_rows_are_no_table():
    assert (parse_table(""), parse_table('[ScoreTable "A;B"]\n'), parse_table('[ScoreTable ""]\n')) == (
        None,
        None,
        None,
    )
