"""The baseline for decks: a minimal solution of the bridge exercise, with no validation."""

import sys

ORDER = {suit + rank: 13 * s + r for s, suit in enumerate("CDSH") for r, rank in enumerate("23456789TJQKA")}


def main() -> None:
    lines = iter(sys.stdin)
    for line in lines:
        dealer = line.strip()
        if dealer == "#":
            break
        deck = next(lines).strip() + next(lines).strip()
        hands: dict[str, list[str]] = {seat: [] for seat in "NESW"}
        first = "NESW".index(dealer) + 1
        for index in range(52):
            hands["NESW"[(first + index) % 4]].append(deck[2 * index : 2 * index + 2])
        for seat in "SWNE":
            print(f"{seat}: {' '.join(sorted(hands[seat], key=ORDER.__getitem__))}")


if __name__ == "__main__":
    main()
