"""Students' programs, right and wrong. They share no code with the product."""

import random

RANKS = "23456789TJQKA"


def generate_decks(dealers, seed=1):
    rng = random.Random(seed)
    return [(dealer, rng.sample([suit + rank for suit in "CDSH" for rank in RANKS], 52)) for dealer in dealers]


def format_input(deals):
    return "".join(f"{dealer}\n{''.join(deck[:26])}\n{''.join(deck[26:])}\n" for dealer, deck in deals) + "#\n"


def format_bridge_output(
    deals, first=1, step=1, packet=1, suits="CDSH", ranks=RANKS, seats="SWNE", ten="T", between=""
):
    deal_texts = []
    for dealer, deck in deals:
        hands = {seat: [] for seat in "NESW"}
        for index, card in enumerate(deck):
            hands["NESW"[("NESW".index(dealer) + first + step * (index // packet)) % 4]].append(card)
        for hand in hands.values():
            hand.sort(key=lambda card: (suits.index(card[0]), ranks.index(card[1])))
        deal_texts.append("".join(f"{seat}: {' '.join(hands[seat])}\n" for seat in seats).replace("T", ten))
    return between.join(deal_texts)


def list_ranks(ten="10"):
    return ["A", *"23456789", ten, "J", "Q", "K"]


def deal_blocks(seed=1, key=None, ten="10"):
    numbers = random.Random(seed).sample(range(52), 52)
    groups = [sorted(numbers[start : start + 13], key=key) for start in range(0, 52, 13)]
    return [["♠♥♦♣"[number // 13] + list_ranks(ten)[number % 13] for number in group] for group in groups]


NEW_DECK = [face + suit for suit in "HDSC" for face in list_ranks()]


def deal_five_card(seed=1):
    """Return the shuffled deck, the hands and the best cards."""
    deck = random.Random(seed).sample(NEW_DECK, 52)
    hands = [deck[start:20:4] for start in range(4)]
    return deck, hands, [max(hand, key=lambda card: list_ranks().index(card[:-1])) for hand in hands]


def format_lines(layout, items, start=1, gap=" "):
    texts = [item if isinstance(item, str) else gap.join(item) for item in items]
    return "".join(layout.format(n=number, cards=text) for number, text in enumerate(texts, start))


HAND_TEMPLATE = "Player {n}: {cards}\n"
BEST_CARD_TEMPLATE = "Player {n}'s best card: {cards}\n"
