"""The baseline for the review: endplay's analyse_play on pre-parsed games. It finds no better cards."""

import json
import sys

from endplay.dds import analyse_play
from endplay.types import Deal, Denom, Player


def main() -> None:
    for hands, strain, leader, cards in json.load(sys.stdin):
        deal = Deal(hands, first=Player.find(leader), trump=Denom.find(strain))
        print(list(analyse_play(deal, cards)))


if __name__ == "__main__":
    main()
