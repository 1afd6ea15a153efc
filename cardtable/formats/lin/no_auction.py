"""LIN notation for a contract with no auction, or an ending: -4hs and -sc in an mb pair, P4HS and PSC in a dt pair."""

import re

from cardtable.formats.lin.syntax import Pair
from cardtable.model.calls import STRAIN_BY_NAME, Contract, Strain
from cardtable.model.game import Game
from cardtable.model.seats import SEAT_BY_NAME

_STATEMENT_REGEX = r"[1-7](?:NT|[NSHDC])[XDR]{0,2}[NESW][XDR]{0,2}|[NESW](?:NT|[NSHDC])?"
_STATEMENT_PATTERN_BY_KEY = {
    key: re.compile(f"{mark}({_STATEMENT_REGEX})", re.IGNORECASE) for key, mark in (("mb", "-"), ("dt", "P"))
}


def parse_contract_statement(key: str, text: str) -> str:
    """Return the contract (4HS), or the leader and trumps (SC), that a pair declares; "" for any other pair."""
    match = key in _STATEMENT_PATTERN_BY_KEY and _STATEMENT_PATTERN_BY_KEY[key].fullmatch(text.strip())
    return match[1].upper() if match else ""


def parse_ending(statement: str) -> Contract | None:
    """Return the ending in `statement`, with declarer on the leader's right, or None if it is not an ending."""
    leader = SEAT_BY_NAME.get(statement[:1])
    if leader is None:
        return None
    return Contract(0, STRAIN_BY_NAME[statement[1:] or "N"], declarer=leader.offset_by(-1))


def build_contract_pairs(game: Game) -> list[Pair]:
    """Return the dt pair that `game` needs if it has no auction. Omit a double, which the viewer misreads there."""
    contract = game.contract
    if contract is None or game.call_count or game.leader is None or contract.is_passed_out:
        return []
    strain = Strain.from_trumps(contract.trumps).code[0]
    if contract.is_ending:
        return [("dt", f"P{game.leader.letter}{strain}")]
    if contract.declarer is None:
        return []
    return [("dt", f"P{contract.level}{strain}{contract.declarer.letter}")]
