"""The parts of the card art, as SVG text. A card is 250 wide and 350 high."""
