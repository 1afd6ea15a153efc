"""Prints how parsing time grows from 100 KB to 1 MB of pathological input. Linear growth is 10×."""

import time

from cardtable.formats.reading import BoardReader

DEAL = '[Deal "N:AK4.QJ2.9753.K84 QJT9.A3.AK2.QJT9 876.KT98.QJT.765 532.7654.864.A32"]\n'
LINK = "https://www.bridgebase.com/tools/handviewer.html?lin=md|3SA,SK,SQ,SJ|"
# The prefix, the repeated unit and the suffix.
INPUTS = {
    "One word": ("", "w", ""),
    "Prose": ("", "We met on Tuesday, and the second half of the evening went rather better.\n", ""),
    "Short lines": ("", "Thank you\n", ""),
    "Spaces": ("", " ", "."),
    "Brackets, braces and quotes": ("", '[{"', ""),
    "Digits": ("", "1", ""),
    "Bars and dots": ("", "|.", ""),
    "Suit symbols": ("", "♠♥♦♣", ""),
    "A link, then a long line": (f"{LINK}\n", "%7Cpc%7CS2", " more"),
    "A link over many lines": (f"{LINK}\n", "zz|a|\n", ""),
    "A link, then addresses": (LINK, "http://", ""),
    "PBN notes": (DEAL, '[Note "1:a"]\n', ""),
    "PBN unclosed comments": (DEAL, "{\n[]", ""),
    "PBN broken tags": (DEAL, '[a"b', ""),
    "PBN after paragraphs": ("% PBN 2.1\n", "words\n\n", DEAL),
    "Bad JSON deals": ("", '{"board": oops\n', ""),
}


def time_reading(prefix: str, unit: str, suffix: str, size: int) -> float:
    data = (prefix + unit * (size // len(unit.encode())) + suffix).encode()
    start_time = time.process_time()
    for _ in BoardReader(data):
        pass
    return time.process_time() - start_time


def main() -> None:
    list(BoardReader(DEAL.encode()))  # the first reading pays for imports
    for name, parts in INPUTS.items():
        small = sum(time_reading(*parts, 100_000) for _ in range(3)) / 3
        large = time_reading(*parts, 1_000_000)
        print(f"| {name} | {small:.3f} s | {large:.2f} s | {large / small:.0f}× |", flush=True)


if __name__ == "__main__":
    main()
