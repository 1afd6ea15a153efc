"""Loading and saving boards, and tracking which state each file holds."""
