"""The searches, and the values that go into and come out of them."""
