import zlib

import pytest

from cardtable.model.cards import CARD_BY_CODE
from cardtable.model.rules import BRIDGE, FIVE_CARD, parse_rules
from cardtable.tasks import run_to_completion
from cardtable.workspace import recovery
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.workspace import Workspace

SEVEN_CARD_RULES = FIVE_CARD.with_overrides(hand_size=7, packet_size=3, aces_high=True)


def create_workspace(rules):
    return Workspace(Preferences().with_rules(rules), lambda _: None, lambda _: None)


def recover_workspace(data, rules):
    workspace = create_workspace(rules)
    assert run_to_completion(workspace.loader.recover(recovery.read_recovery_file(data)))
    return workspace


@pytest.fixture
def recovery_data():
    workspace = create_workspace(SEVEN_CARD_RULES)
    workspace.table.deal()
    workspace.table.swap(CARD_BY_CODE["H9"], CARD_BY_CODE["SA"])
    return b"".join(recovery.write_recovery_file(workspace.get_unsaved_changes()))


def test_recovery_restores_custom_rules(recovery_data):
    workspace = recover_workspace(recovery_data, BRIDGE)
    assert workspace.rules == SEVEN_CARD_RULES
    east = {card.code for card in workspace.scene.seats[1].faces}
    assert east == {"SA", "S8", "S4", "C9", "D7", "H2", "HJ"}  # cards 1 to 3, 13 to 15, and 25


def test_a_recovery_file_without_rules_uses_the_current_rules(recovery_data):
    body = recovery_data[: recovery_data.rindex(b"% CardTable end")].replace(b',"rules":"five-card 7 3 HDSC high"', b"")
    assert recover_workspace(body + b"%% CardTable end %08x\n" % zlib.crc32(body), BRIDGE).rules is BRIDGE


@pytest.mark.parametrize("code", ["", "poker", "bridge 14 1 SHDC high", "bridge 7 0 SHDC low", "bridge 7 1 SHDD low"])
def test_a_damaged_code_gives_no_rules(code):
    assert parse_rules(code) is None
