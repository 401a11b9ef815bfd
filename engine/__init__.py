"""Rules, search, learning and games in progress. It shows nothing and prints nothing."""
