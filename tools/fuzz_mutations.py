"""Mutates whole words and lines, which leaves far more inputs parsable than byte mutations do."""

import re
from random import Random

_WORD_PATTERN = re.compile(rb"(\w+|.)", re.DOTALL)
_FIELD_PATTERN = re.compile(rb"(\w\w\|[^|]*\||[^\n]*\n)")  # a LIN pair, or a line
_WORDS = b"""- -- * + ! ? $1 =1= ^I ^R ^S ^L AP Pass X XX 7NT 1C p d r N E S W NT 0 13 14 -1 null true [] {} "" {x} ; %
mb|p| mb|d| mc|7| pc|S| pc|| an|x| nt|x| up|1| ub|1| pg|| sk|n| qx|o1| or not ( ) , : \\ | &""".split()
_TAGS = [
    b'[Contract "Pass"]\n',
    b'[Contract "3NTX"]\n',
    b'[Declarer "^W"]\n',
    b'[Result "EW 3"]\n',
    b'[Note "1:x"]\n',
    b'[Hidden "NS"]\n',
    b'[Auction "E"]\n',
    b'[Play "S"]\n',
]


def mutate_input(data: bytes, rng: Random) -> bytes:
    splitter, dictionary = rng.choice(((_WORD_PATTERN, _WORDS), (_FIELD_PATTERN, _WORDS + _TAGS)))
    tokens = [token for token in splitter.split(data) if token] or [b""]
    start = rng.randrange(len(tokens))
    removed_count = rng.choice((0, 1, 1, 2, 8))
    inserted_token = rng.choice((b"", rng.choice(tokens), rng.choice(dictionary)))
    return b"".join([*tokens[:start], inserted_token, *tokens[start + removed_count :]])
