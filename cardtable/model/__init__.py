"""Cards, seats, dealing, boards, and the laws and scoring of bridge, as frozen values with no files and no Qt."""
