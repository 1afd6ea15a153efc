"""The computer's card play: Monte Carlo sampling of the hidden hands, with each layout solved double dummy."""

from cardtable.engine.card_play.card_selection import CardChoice, choose_card
from cardtable.engine.card_play.monte_carlo import CardEvaluation, evaluate_cards

__all__ = ["CardChoice", "CardEvaluation", "choose_card", "evaluate_cards"]
