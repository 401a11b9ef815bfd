"""Looking through kept games: the state behind the library and analysis screens."""
