"""The computer players, which receive only a `Viewpoint`, and the reviews of a user's calls and cards."""
