"""What is kept on disk for the user: the library, settings and game files."""
