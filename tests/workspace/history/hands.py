"""History files written by hand, and a workspace that records to a directory."""

from cardtable.tasks import run_to_completion
from cardtable.workspace.preferences import Preferences
from cardtable.workspace.workspace import Workspace

# North plays 4♠X vulnerable: down one is −200, and the other table's ten tricks are +790. 990 points are 14 IMPs.
PINNED_FILE_NAME = "2026-03-01_180509_000042_931827d61548_0000.pbn"
PINNED_FILE = b"""% PBN 2.1
% EXPORT
% CRC-32 e6c8bb4b
[Event "?"]
[Site "?"]
[Date "2026.03.01"]
[Board "1"]
[West "?"]
[North "?"]
[East "?"]
[South "?"]
[Dealer "E"]
[Vulnerable "NS"]
[Deal "E:95.QJT6.QJT9.K83 JT84.AK5.A73.Q74 63.9742.852.AJT6 AKQ72.83.K64.952"]
[Scoring "?"]
[Declarer "N"]
[Contract "4SX"]
[Result "9"]
[FirstTry "Yes"]
[OtherTableContract "4SX"]
[OtherTableDeclarer "N"]
[OtherTableResult "10"]
[Time "18:05:09"]
[UserSeat "S"]
[Auction "E"]
Pass 1C Pass 1S
Pass 2S Pass 3S
Pass 4S X Pass
Pass Pass
[Play "E"]
DQ DA D2 D4
S5 SJ S3 S2
S9 S4 S6 SA
HT HA H2 H3
H6 HK H4 H8
HJ H5 H7 S7
D9 D3 D5 DK
DT D7 D8 D6
C3 C4 CT C2
C8 C7 CA C5
CK CQ C6 C9
HQ S8 H9 SQ
DJ ST CJ SK

""".replace(b"\n", b"\r\n")


def create_recording_workspace(directory, status_messages=None):
    messages = [] if status_messages is None else status_messages
    workspace = Workspace(Preferences(), lambda _motion: None, messages.append)
    workspace.history_directory = directory
    return workspace


def load_history(directory):
    return run_to_completion(create_recording_workspace(directory).hand_history.load())
