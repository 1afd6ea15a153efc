"""Formats contracts, results and scores for display."""

from cardtable.localization import _, ngettext
from cardtable.model.calls import Contract
from cardtable.model.game import Game


def format_contract(contract: Contract | None) -> str:
    """Return `contract` as in "4♥X by West", or "" for None."""
    if contract is None:
        return ""
    if contract.is_passed_out:
        return _("Passed out")
    seat = "" if contract.declarer is None else contract.declarer.display_name
    if contract.level:
        return _("{contract} by {seat}").format(contract=contract, seat=seat) if seat else str(contract)
    if contract.trumps is None:
        return _("No trumps, {seat} declares").format(seat=seat) if seat else _("No trumps")
    template = _("{suit} trumps, {seat} declares") if seat else _("{suit} trumps")
    return template.format(suit=contract.trumps.symbol, seat=seat)


def format_margin(contract: Contract, tricks: int) -> str:
    """Return "=", "+1" or "−2"; for an ending, which has no target, return `tricks`."""
    if not contract.level:
        return str(tricks)
    margin = tricks - contract.tricks_needed
    if margin < 0:
        return f"−{-margin}"
    return f"+{margin}" if margin else "="


def format_result(game: Game) -> str:
    """Return the result of `game` as in "Down 2, 8 tricks", or "" if it has none."""
    if game.contract is None or game.contract.is_passed_out or game.result is None:
        return ""
    count = game.result
    margin = count - game.contract.tricks_needed
    if not game.contract.level:
        template = ngettext("{count} trick", "{count} tricks", count)
    elif margin < 0:
        template = ngettext("Down {margin}, {count} trick", "Down {margin}, {count} tricks", count)
    elif margin:
        template = ngettext("Made +{margin}, {count} trick", "Made +{margin}, {count} tricks", count)
    else:
        template = ngettext("Made, {count} trick", "Made, {count} tricks", count)
    return template.format(margin=abs(margin), count=count)


def format_score(north_south_score: int | None) -> str:
    """Return the score with the side that gains it, as in "NS 420" or "EW 100", or "" for 0 or None."""
    if not north_south_score:
        return ""
    return (_("NS {score}") if north_south_score > 0 else _("EW {score}")).format(score=abs(north_south_score))
