"""Whole games with their outcomes worked out on paper, and strategies for random legal ones."""

from typing import NamedTuple

from hypothesis import strategies as st

from cardtable.formats.holdings import parse_dotted_deal
from cardtable.model.auction import AnnotatedCall, Auction
from cardtable.model.calls import CALL_BY_NAME, DOUBLE, PASS, REDOUBLE, Bid
from cardtable.model.cards import CARD_BY_CODE, NEW_DECK, Suit
from cardtable.model.game import Game
from cardtable.model.play import AnnotatedCard, Play
from cardtable.model.seats import SEAT_BY_NAME, Seat, Vulnerability


def build_auction(first_seat, calls):
    """From text such as "1H Pass 2H X". Nothing is checked."""
    return Auction(first_seat, tuple(AnnotatedCall(CALL_BY_NAME[word]) for word in calls.upper().split()))


def build_play(leader, trumps, cards):
    """From text such as "DQ DA D2 D4". Nothing is checked."""
    return Play(leader, trumps, tuple(AnnotatedCard(CARD_BY_CODE[code]) for code in cards.split()))


class SampleGame(NamedTuple):
    deal: str
    dealer: Seat
    vulnerable: Vulnerability
    calls: str
    contract: str
    declarer: Seat
    leader: Seat
    trumps: Suit | None
    tricks: tuple[str, ...]  # each in the order played
    winners: str  # a letter for each trick
    result: int
    score: int  # North-South's

    @property
    def hands(self):
        return parse_dotted_deal(self.deal)

    @property
    def auction(self):
        return build_auction(self.dealer, self.calls)

    @property
    def play(self):
        return build_play(self.leader, self.trumps, " ".join(self.tricks))

    @property
    def game(self):
        """Calls and cards alone: the contract and the result are left for the code to find."""
        return Game(auction=self.auction, play=self.play)

    @property
    def winning_seats(self):
        return [SEAT_BY_NAME[letter] for letter in self.winners]


# South bids the game, but North named spades first. North ruffs trick 6, and overruffs partner at trick 12.
DOUBLED_AND_DOWN = SampleGame(
    deal="N:AKQ72.83.K64.952 95.QJT6.QJT9.K83 JT84.AK5.A73.Q74 63.9742.852.AJT6",
    dealer=Seat.EAST,
    vulnerable=Vulnerability.NS,
    calls="Pass 1C Pass 1S Pass 2S Pass 3S Pass 4S X Pass Pass Pass",
    contract="4SX",
    declarer=Seat.NORTH,
    leader=Seat.EAST,
    trumps=Suit.SPADES,
    tricks=(
        "DQ DA D2 D4", "SJ S3 S2 S5", "S4 S6 SA S9", "H3 HT HA H2", "HK H4 H8 H6", "H5 H7 S7 HJ", "DK D9 D3 D5",
        "D6 DT D7 D8", "C3 C4 CT C2", "CA C5 C8 C7", "C6 C9 CK CQ", "HQ S8 H9 SQ", "SK DJ ST CJ",
    ),
    winners="SSNSSNNEWWENN",
    result=9,
    score=-200,  # one down, doubled and vulnerable
)  # fmt: skip
# At tricks 7 and 13 a discard outranks the card that wins.
NO_TRUMPS_WITH_AN_OVERTRICK = SampleGame(
    deal="N:QJT94.J72.85.Q63 752.K64.AQJ93.82 83.QT98.762.KJT9 AK6.A53.KT4.A754",
    dealer=Seat.SOUTH,
    vulnerable=Vulnerability.EW,
    calls="Pass 1NT Pass 3NT Pass Pass Pass",
    contract="3NT",
    declarer=Seat.WEST,
    leader=Seat.NORTH,
    trumps=None,
    tricks=(
        "SQ S2 S3 S6", "SJ S5 S8 SA", "DK D5 D3 D2", "DT D8 D9 D6", "D4 S4 DJ D7", "DA C9 C4 C3", "DQ CK C5 H2",
        "HK H8 H3 H7", "H4 H9 HA HJ", "SK S9 S7 CT", "CA C6 C2 CJ", "C7 CQ C8 HT", "ST H6 HQ H5",
    ),
    winners="NWWWEEEEWWWNN",
    result=10,
    score=-630,  # 100 for the bid, 500 for game and 30 for the overtrick
)  # fmt: skip
# Both sides bid, and the redouble comes after two passes. Only the defenders are vulnerable.
REDOUBLED_AND_MADE = SampleGame(
    deal="N:KQJ9.T862.4.JT75 4.AK3.AKQJ96.A42 T8652.QJ9.53.Q98 A73.754.T872.K63",
    dealer=Seat.NORTH,
    vulnerable=Vulnerability.NS,
    calls="Pass 1D Pass 2D 2S 3H 4S 5D X Pass Pass XX Pass Pass Pass",
    contract="5DXX",
    declarer=Seat.EAST,
    leader=Seat.SOUTH,
    trumps=Suit.DIAMONDS,
    tricks=(
        "S5 SA S9 S4", "S3 SJ D6 S2", "DA D3 D2 D4", "D9 D5 DT H2", "S7 SQ DJ S6", "HA H9 H4 H6", "HK HJ H5 H8",
        "H3 HQ H7 HT", "C8 CK C5 C2", "C3 C7 CA C9", "C4 CQ C6 CT", "ST D7 SK DQ", "DK S8 D8 CJ",
    ),
    winners="WEEWEEESWESEE",
    result=11,
    score=-800,  # 400 for the bid, 300 for game and 100 for the redouble
)  # fmt: skip
SAMPLE_GAMES = (DOUBLED_AND_DOWN, NO_TRUMPS_WITH_AN_OVERTRICK, REDOUBLED_AND_MADE)


@st.composite
def auctions(draw):
    """Legal and finished. Cheap bids and doubles are favoured, so that both sides name the same strains."""
    auction = Auction(draw(st.sampled_from(Seat)))
    choose = draw(st.randoms(use_true_random=True)).choice
    while not auction.is_over:
        legal_calls = auction.list_legal_calls()
        bids = [call for call in legal_calls if isinstance(call, Bid)]
        doubles = [call for call in legal_calls if call in (DOUBLE, REDOUBLE)]
        auction = auction.with_call(AnnotatedCall(choose([PASS] * 6 + doubles * 3 + bids[:6])))
    return auction


@st.composite
def full_hands(draw):
    deck = draw(st.randoms(use_true_random=True)).sample(NEW_DECK, 52)
    return tuple(tuple(deck[start : start + 13]) for start in range(0, 52, 13))


@st.composite
def plays(draw, hands, trumps, leader):
    """Legal, and to the last card."""
    choose = draw(st.randoms(use_true_random=True)).choice
    (position,) = Play(leader, trumps).list_positions(hands)
    while not position.is_over:
        position = position.with_card(choose(position.list_legal_cards()))
    return Play(leader, trumps, tuple(map(AnnotatedCard, position.played_cards)))


@st.composite
def games(draw):
    """The hands, and a completed game: played out unless it was passed out. The dealer is `game.auction.first`."""
    hands, auction = draw(full_hands()), draw(auctions())
    contract = auction.contract
    play = None
    if not contract.is_passed_out:
        play = draw(plays(hands, contract.trumps, contract.declarer.offset_by(1)))
    return hands, Game(auction=auction, play=play).with_derived_fields(hands)
