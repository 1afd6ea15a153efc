"""Board editors: the Edit tab, and the New Board, Type a Hand and Renumber dialogs."""
