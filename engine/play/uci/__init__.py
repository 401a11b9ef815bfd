"""The Universal Chess Interface: our engine in other programs, and other engines in ours."""
