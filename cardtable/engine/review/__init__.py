"""Reviews of calls and cards that use only what the player could see."""
