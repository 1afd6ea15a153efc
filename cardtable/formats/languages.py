"""The keywords that the parsers accept in each language for ranks, suits, seats, the dealer and the vulnerability."""

from typing import NamedTuple

from cardtable.localization import N_
from cardtable.model.seats import SEATS, Seat


class Language(NamedTuple):
    """One language's keywords.

    In each field, spaces separate the entries, slashes separate an entry's variants, and an underscore is a space.
    """

    name: str
    honours: str  # the letters for ace, king, queen and jack
    seats: str  # North, East, South, West
    suits: str  # spades, hearts, diamonds, clubs
    dealer: str = ""
    vulnerable: str = ""
    nobody: str = ""
    everybody: str = ""
    dealing_verbs: str = ""  # the verb, after a seat
    rank_words: str = ""  # from the ace down
    dealer_or_declarer: str = ""  # means the dealer unless the dealer is also declared

    @property
    def seat_words(self) -> dict[str, Seat]:
        return {word: SEATS[index] for word, index in index_words(self.seats).items()}

    @property
    def seat_letters(self) -> dict[str, Seat]:
        return {word[0]: seat for word, seat in self.seat_words.items()}


def index_words(entries: str) -> dict[str, int]:
    """Map each variant in `entries`, a field of Language, in upper case, to the index of its entry."""
    indexed_entries = enumerate(entries.upper().split())
    return {word.replace("_", " "): index for index, entry in indexed_entries for word in entry.split("/")}


ENGLISH = Language(
    N_("English"), "A K Q J", "north east south west", "spades/spade hearts/heart diamonds/diamond clubs/club",
    "dealer/dlr", "vulnerability/vulnerable/vuln/vul", "none/love/nil/neither/nobody", "all/both/everyone/everybody",
    "deals/dealt", "ace king queen jack/knave ten nine eight seven six five four three two/deuce",
)  # fmt: skip
LANGUAGES = (
    ENGLISH,
    Language(
        N_("French"), "A R D V", "nord est sud ouest", "piques/pique cœurs/cœur/coeurs/coeur carreaux/carreau "
        "trèfles/trèfle/trefles/trefle", "donneur",
        "vulnérabilité/vulnerabilite/vulnérables/vulnérable/vulnerables/vuln",
        "personne/aucun/aucune", "tous", "donne", "as roi dame valet dix neuf huit sept six cinq quatre trois deux",
    ),
    Language(
        N_("German"), "A K D B", "nord ost süd/sued/sud west", "pik herz/coeur/cœur karo treff/kreuz",
        "teiler/geber", "gefahrenlage/gefahr", "keiner/keine/niemand", "alle/beide",
        "teilt/gibt", "ass könig dame bube zehn neun acht sieben sechs fünf vier drei zwei",
    ),
    Language(
        N_("Dutch"), "A H V B", "noord oost zuid west", "schoppen harten ruiten klaveren/klaver",
        "gever", "kwetsbaarheid/kwetsbaar/kw", "niemand/geen", "allen/alle/iedereen/beide",
        "geeft", "aas heer vrouw boer tien negen acht zeven zes vijf vier drie twee",
    ),
    Language(
        N_("Italian"), "A R D F", "nord est sud ovest", "picche cuori quadri fiori",
        "distributore/mazziere", "vulnerabilità/vulnerabili/zona/seconda", "nessuno/tutti_in_prima",
        "tutti/entrambi/tutti_in_zona/tutti_in_seconda",
        rank_words="asso re donna fante", dealer_or_declarer="dichiarante/dich",
    ),
    Language(
        N_("Spanish"), "A R D J", "norte este sur oeste",
        "picas/pica corazones/corazón diamantes/diamante tréboles/trébol",
        "dador/repartidor", "vulnerabilidad/vulnerables", "nadie/ninguno", "todos/ambos",
        rank_words="as rey dama/reina jota",
    ),
    Language(
        N_("Scandinavian"), "E/A K D B/Kn", "nord øst/öst/ost syd/sør vest/väst",
        "spar/spader hjerter/hjärter ruder/ruter klør/kløver/klöver",
        "giver/givare/giv", "zonen/zone/zon/sonen/sone", "ingen", "alle/alla",
    ),
    Language(
        N_("Polish"), "A K D W", "north east south west", "piki/pik kiery/kier kara/karo trefle/trefl",
        "rozdawał/rozdawal/rozdaje/rozdający", "założenia/zalozenia/po_partii", "nikt/obie_przed/obie_przed_partią",
        "obie/obie_po/obie_po_partii",
    ),
    Language(
        N_("Chinese"), "A K Q J", "北 东/東 南 西",
        "黑桃/黑 红心/红桃/紅心/紅桃/红/紅 方块/方塊/方片/方 梅花/草花/梅",
        "发牌人/發牌人/发牌/發牌", "局况/局況/有局", "无局/無局/双方无局/雙方無局", "双方/雙方",
    ),
)  # fmt: skip
SEAT_WORDS = {word for language in LANGUAGES for word in language.seat_words}
_SEATS_BY_WORD: dict[str, set[Seat]] = {}
for _language in LANGUAGES:
    for _word, _seat in (_language.seat_words | _language.seat_letters).items():
        _SEATS_BY_WORD.setdefault(_word, set()).add(_seat)
_SEAT_BY_UNAMBIGUOUS_WORD = {word: seat for word, (seat, *others) in _SEATS_BY_WORD.items() if not others}


def find_seat(word: str) -> Seat | None:
    """Return the seat that `word`, a name or an initial in any language and case, denotes.

    Return None for an unknown word, and for `O`, which is West in French and East in German.
    """
    return _SEAT_BY_UNAMBIGUOUS_WORD.get(word.strip().upper())
