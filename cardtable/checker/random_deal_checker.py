"""Checks the second and third exercises. They shuffle at random, so only the invariants of a deal are checked."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from cardtable.checker.card_groups import CardGroup, GroupKind, parse_card_groups
from cardtable.checker.labels import Label
from cardtable.checker.shuffle_detection import find_shuffle_mistakes
from cardtable.checker.sorting import find_order_mistakes
from cardtable.checker.verdict import (
    CardToken,
    CheckResult,
    Mistake,
    PrintedDeal,
    PrintedHand,
    extract_cards,
    format_truncated_list,
)
from cardtable.formats.diagnostics import MAX_DIAGNOSTICS, format_deal_name, quote_excerpt
from cardtable.localization import _, ngettext, pgettext
from cardtable.model.cards import ACE, NEW_DECK, Card
from cardtable.model.rules import FIVE_CARD, MAX_HAND_SIZE, Rules
from cardtable.model.seats import Seat


@dataclass
class _Player:
    label: Label | None
    cards: tuple[CardToken, ...]
    declared_best: list[CardToken] = field(default_factory=list)
    single_cards: list[CardToken] = field(default_factory=list)
    copies: list[CardGroup] = field(default_factory=list)  # identical repeats of the hand
    is_printed_again: bool = False

    @property
    def best_card_claims(self) -> list[CardToken]:
        return self.declared_best or self.single_cards[:1]


@dataclass
class _Deal:
    decks: list[tuple[CardToken, ...]]  # printed since the previous deal
    players: list[_Player] = field(default_factory=list)


def _has_same_cards(first_tokens: tuple[CardToken, ...], second_tokens: tuple[CardToken, ...]) -> bool:
    return Counter(token.card for token in first_tokens) == Counter(token.card for token in second_tokens)


def _find_player_with_hand(players: list[_Player], hand: CardGroup) -> _Player | None:
    for player in players:
        if player.label == hand.label and _has_same_cards(player.cards, hand.cards):
            is_just_sorted = player is players[-1] and extract_cards(player.cards) != extract_cards(hand.cards)
            if hand.label or len(players) == 4 or is_just_sorted:
                return player
    return None


def _record_repeated_hand(player: _Player, hand: CardGroup) -> None:
    if len(hand.cards) == 1:
        player.single_cards += hand.cards  # a one-card hand is repeated as the best card
    elif extract_cards(player.cards) == extract_cards(hand.cards) and not hand.is_winner:
        player.copies.append(hand)
    else:
        player.cards = hand.cards  # the hand is repeated after sorting
    player.is_printed_again = True


def _find_extra_hands(players: list[_Player]) -> list[_Player]:
    """Return the repeated hands, unless every hand is repeated. A single repeat indicates an off-by-one loop."""
    if all(player.is_printed_again for player in players):
        return []
    return [_Player(copy.label, copy.cards) for player in players for copy in player.copies]


def _list_labels(players: list[_Player]) -> list[Label]:
    return [player.label or Label(player=str(number)) for number, player in enumerate(players, start=1)]


def _find_owner(players: list[_Player], best_group: CardGroup) -> _Player | None:
    if best_group.label and any(player.label for player in players):
        return dict(zip(_list_labels(players), players, strict=True)).get(best_group.label)
    if best_group.kind is GroupKind.SINGLE_CARD:
        candidates = [player for player in players if not player.best_card_claims]
    else:
        candidates = [player for player in players if not player.declared_best]
    if not candidates:
        return None
    return candidates[-1] if len(players) < 4 else candidates[0]


def _group_into_deals(groups: list[CardGroup]) -> list[_Deal]:
    deals: list[_Deal] = []
    decks = []
    for group in groups:
        players = deals[-1].players if deals else []
        if group.kind is GroupKind.DECK:
            decks.append(group.cards)
        elif group.kind is not GroupKind.HAND:
            if owner := _find_owner(players, group):
                claims = owner.declared_best if group.kind is GroupKind.BEST else owner.single_cards
                claims += group.cards
        elif player := _find_player_with_hand(players, group):
            _record_repeated_hand(player, group)
            decks = []
        else:
            is_repeated_label = not group.label or any(player.label == group.label for player in players)
            if not deals or (len(players) >= 4 and is_repeated_label):
                deals.append(_Deal(decks))
            deals[-1].players.append(_Player(group.label, group.cards))
            decks = []
    if len(deals) == 2 and len(deals[1].players) == 1:
        fifth_hand = deals.pop().players
        deals[0].players += fifth_hand
    for deal in deals:
        deal.players += _find_extra_hands(deal.players)
    return deals


def _build_printed_deal(players: list[_Player], deal_number: int) -> PrintedDeal:
    hands = []
    for number, (label, player) in enumerate(zip(_list_labels(players), players, strict=True), start=1):
        seat = Seat.NORTH.offset_by(number) if label.seat is None else label.seat
        hands.append(PrintedHand(label, seat, player.cards[0].line_number, player.cards))
    return PrintedDeal(format_deal_name(None, deal_number), tuple(hands))


def _build_invalid_card_mistake(template: str, token: CardToken, rules: Rules, player: str = "") -> Mistake:
    examples = rules.format_cards(NEW_DECK[index] for index in (0, 22, 37))
    message = template.format(player=player, text=quote_excerpt(token.text), examples=examples)
    return Mistake(token.line_number, message, (token,), kind="invalid_card")


def _find_hand_mistakes(hands: tuple[PrintedHand, ...], rules: Rules) -> Iterator[Mistake]:
    if len(hands) != 4:
        message = _("there should be 4 hands, not {count}").format(count=len(hands))
        yield Mistake(hands[-1].line_number, message, kind=("hand_count", len(hands)))
    holders: dict[Card, tuple[PrintedHand, CardToken]] = {}
    for index, hand in enumerate(hands):
        if any(other_hand.label == hand.label for other_hand in hands[:index]):
            message = _("{player} has a second hand").format(player=hand.name)
            yield Mistake(hand.line_number, message, kind=("second_hand", hand.label))
        if (count := len(hand.cards)) != rules.hand_size:
            template = ngettext(
                "{player} has {count:,} card, not {size}", "{player} has {count:,} cards, not {size}", count
            )
            message = template.format(player=hand.name, count=count, size=rules.hand_size)
            yield Mistake(hand.line_number, message, hand.cards[rules.hand_size :], kind=("hand_size", count))
        for token in hand.cards[:52]:
            if token.card is None:
                template = _("{player} has {text}, which is not a card: write cards like {examples}")
                yield _build_invalid_card_mistake(template, token, rules, hand.name)
                continue
            holder, first_token = holders.setdefault(token.card, (hand, token))
            if holder is not hand:
                template = _("{card} is dealt twice: to {holder} (line {line}) and to {player}")
            elif first_token is not token:
                template = _("{player} has {card} twice")
            else:
                continue
            message = template.format(
                card=token.text, holder=holder.name, line=first_token.line_number, player=hand.name
            )
            yield Mistake(token.line_number, message, (first_token, token), kind="duplicate_card")


def _find_best_card_mistakes(hand: PrintedHand, claims: list[CardToken], rules: Rules) -> Iterator[Mistake]:
    hand_cards = extract_cards(hand.cards)
    top_rank = max(map(rules.get_rank_index, hand_cards), default=0)
    best_tokens = (token for token in hand.cards if token.card and rules.get_rank_index(token.card) == top_rank)
    best_texts = dict.fromkeys(token.text for token in best_tokens)
    expected_text = pgettext("between equally good cards", " or ").join(best_texts)
    for claim in claims:
        values = {"player": hand.name, "actual": claim.text, "expected": expected_text}
        if claim.card is None:
            template = _("{player}'s best card has {text}, which is not a card: write cards like {examples}")
            yield _build_invalid_card_mistake(template, claim, rules, hand.name)
        elif claim.card not in hand_cards:
            template = (
                _("{player}'s best card is given as {actual}, which is not in that hand: it should be {expected}")
                if best_texts
                else _("{player}'s best card is given as {actual}, which is not in that hand")
            )
            yield Mistake(claim.line_number, template.format(**values), (claim,), kind="best_card_not_held")
        elif rules.get_rank_index(claim.card) != top_rank:
            if claim.card.rank == ACE:
                template = _("{player}'s best card is {expected}, not {actual}: aces are low")
            elif rules.aces_high and any(card.rank == ACE for card in hand_cards):
                template = _("{player}'s best card is {expected}, not {actual}: aces are high")
            else:
                template = _("{player}'s best card is {expected}, not {actual}")
            hand_token = next(token for token in hand.cards if token.card is claim.card)
            yield Mistake(claim.line_number, template.format(**values), (claim, hand_token), kind="wrong_best_card")


def _find_deal_mistakes(players: list[_Player], deal: PrintedDeal, rules: Rules) -> Iterator[Mistake]:
    yield from _find_hand_mistakes(deal.hands, rules)
    if rules.name != FIVE_CARD.name:
        yield from find_order_mistakes(deal.hands, rules)
        for player, hand in zip(players, deal.hands, strict=True):
            yield from _find_best_card_mistakes(hand, player.declared_best, rules)
    elif not any(player.best_card_claims for player in players):
        message = _('the best cards are missing: print lines like "Player 1\'s best card: QS"')
        yield Mistake(deal.hands[-1].line_number, message, kind="no_best_cards")
    else:
        for player, hand in zip(players, deal.hands, strict=True):
            if not player.best_card_claims:
                message = _("{player}'s best card is missing").format(player=hand.name)
                yield Mistake(hand.line_number, message, kind="missing_best_card")
            yield from _find_best_card_mistakes(hand, player.best_card_claims, rules)


def _find_deck_mistakes(deck: tuple[CardToken, ...], rules: Rules) -> Iterator[Mistake]:
    if invalid_tokens := [token for token in deck if not token.card]:
        template = _("the deck has {text}, which is not a card: write cards like {examples}")
        yield _build_invalid_card_mistake(template, invalid_tokens[0], rules)._replace(tokens=tuple(invalid_tokens))
        return
    counts = Counter(extract_cards(deck))
    if duplicate_tokens := tuple(token for token in deck if token.card and counts[token.card] > 1):
        duplicates = tuple(dict.fromkeys(token.text for token in duplicate_tokens))
        missing_cards = tuple(rules.notation(card) for card in NEW_DECK if card not in counts)
        message = _("the deck has {duplicates} more than once, and no {missing_cards}").format(
            duplicates=format_truncated_list(duplicates), missing_cards=format_truncated_list(missing_cards)
        )
        kind = ("duplicates_in_deck", duplicates, missing_cards)
        yield Mistake(duplicate_tokens[0].line_number, message, duplicate_tokens, kind=kind)


def _iter_hints(deal: PrintedDeal, rules: Rules) -> Iterator[str]:
    tokens = [token for hand in deal.hands for token in hand.cards]
    for token in tokens:
        if token.card and token.text != rules.notation(token.card):
            template = _("the exercise writes {text} as {card}")
            yield template.format(text=quote_excerpt(token.text), card=rules.notation(token.card))
            break
    if rules.hand_size > 2 and all(len({card.suit for card in extract_cards(hand.cards)}) == 1 for hand in deal.hands):
        yield _("each hand is all of one suit, so the deck may not have been shuffled")


def _suggest_hand_size(deal: PrintedDeal, rules: Rules) -> int | None:
    size, *other_sizes = {len(hand.cards) for hand in deal.hands}
    return size if len(deal.hands) == 4 and not other_sizes and rules.hand_size != size <= MAX_HAND_SIZE else None


def check_random_deals(text: str, rules: Rules) -> CheckResult:
    if rules.name != FIVE_CARD.name:
        template = _("four sorted hands of {size}, with no card twice")
    elif rules.hand_size == 5:
        template = _("four hands of five, with no card twice, and each best card right")
    else:
        template = _("four hands of {size}, with no card twice, and each best card right")
    verdict = CheckResult(template.format(size=rules.hand_size))
    groups = parse_card_groups(text, rules.hand_size)
    deals = _group_into_deals(groups)
    deck_mistakes = (_find_deck_mistakes(group.cards, rules) for group in groups if group.kind is GroupKind.DECK)
    mistakes = list(islice(chain.from_iterable(deck_mistakes), MAX_DIAGNOSTICS + 1))
    if not text.strip():
        mistakes.append(Mistake(1, _("the answer is empty")))
    elif not deals:
        example = rules.format_cards(NEW_DECK[index] for index in (4, 22, 37))
        message = _('no hands were found: print four lines like "Player 1: {cards} …"').format(cards=example)
        mistakes.append(Mistake(1, message))
    for number, parsed_deal in enumerate(deals, start=1):
        deal = _build_printed_deal(parsed_deal.players, number)
        verdict.first_deal = verdict.first_deal or deal
        if number == len(deals):
            verdict.notes += _iter_hints(deal, rules)
            verdict.suggested_hand_size = _suggest_hand_size(deal, rules)
        for mistake in chain(
            find_shuffle_mistakes(parsed_deal.decks, deal, rules), _find_deal_mistakes(parsed_deal.players, deal, rules)
        ):
            mistakes.append(mistake.with_deal(deal, include_name=len(deals) > 1))
        if len(mistakes) > MAX_DIAGNOSTICS:
            verdict.is_truncated = True
            break
    verdict.set_mistakes(mistakes)
    return verdict
