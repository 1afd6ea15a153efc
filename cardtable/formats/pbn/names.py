"""PBN tag names, and the syntax constants that several modules share."""

MANDATORY_TAGS = (
    "Event", "Site", "Date", "Board", "West", "North", "East", "South",
    "Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result",
)  # fmt: skip
SECTION_TAGS = ("Auction", "Play")
KNOWN_TAGS = (*MANDATORY_TAGS, *SECTION_TAGS, "Note", "Room", "Hidden", "DoubleDummyTricks", "OptimumResultTable")
UNKNOWN_VALUES = ("", "?", "-")  # as a tag's value
QUOTED_CELL_REGEX = r'"(?:[^"\\\n]|\\.){0,2000}+"'
