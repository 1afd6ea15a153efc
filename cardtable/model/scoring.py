"""Duplicate scoring, and IMPs."""

from bisect import bisect_right

from cardtable.model.calls import Contract, Risk, Strain

_MULTIPLIERS = {Risk.UNDOUBLED: 1, Risk.DOUBLED: 2, Risk.REDOUBLED: 4}
_DOUBLED_CONTRACT_BONUS = {Risk.UNDOUBLED: 0, Risk.DOUBLED: 50, Risk.REDOUBLED: 100}
_GAME_THRESHOLD = 100  # points below the line
_PART_SCORE_BONUS = 50
# Each is keyed by whether declarer is vulnerable.
_GAME_BONUS = {False: 300, True: 500}
_SLAM_BONUS = {False: {6: 500, 7: 1000}, True: {6: 750, 7: 1500}}
_DOUBLED_OVERTRICK = {False: 100, True: 200}
_UNDOUBLED_UNDERTRICK = {False: 50, True: 100}
_DOUBLED_UNDERTRICKS = {False: (100, 200, 200, *[300] * 10), True: (200, *[300] * 12)}
# The minimum difference that earns 1 IMP, 2 IMPs, and so on.
_IMP_SCALE = (
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600,
    750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000,
)  # fmt: skip


def _score_made_contract(contract: Contract, overtricks: int, is_vulnerable: bool) -> int:
    multiplier = _MULTIPLIERS[contract.risk]
    trick_value = 20 if contract.strain in (Strain.CLUBS, Strain.DIAMONDS) else 30
    contract_points = contract.level * trick_value
    if contract.strain is Strain.NO_TRUMPS:
        contract_points += 10
    contract_points *= multiplier
    bonus = _GAME_BONUS[is_vulnerable] if contract_points >= _GAME_THRESHOLD else _PART_SCORE_BONUS
    bonus += _SLAM_BONUS[is_vulnerable].get(contract.level, 0)
    bonus += _DOUBLED_CONTRACT_BONUS[contract.risk]
    if contract.risk is not Risk.UNDOUBLED:
        trick_value = _DOUBLED_OVERTRICK[is_vulnerable] * multiplier // 2
    return contract_points + bonus + overtricks * trick_value


def _compute_penalty(contract: Contract, undertricks: int, is_vulnerable: bool) -> int:
    if contract.risk is Risk.UNDOUBLED:
        return undertricks * _UNDOUBLED_UNDERTRICK[is_vulnerable]
    return sum(_DOUBLED_UNDERTRICKS[is_vulnerable][:undertricks]) * _MULTIPLIERS[contract.risk] // 2


def compute_declarer_score(contract: Contract, tricks: int, is_vulnerable: bool) -> int:
    margin = tricks - contract.tricks_needed
    if margin < 0:
        return -_compute_penalty(contract, -margin, is_vulnerable)
    return _score_made_contract(contract, margin, is_vulnerable)


def convert_to_imps(difference: int) -> int:
    """Convert a score `difference` to IMPs, keeping its sign."""
    imp_count = bisect_right(_IMP_SCALE, abs(difference))
    return imp_count if difference >= 0 else -imp_count
