"""One screen fills the window at a time."""
