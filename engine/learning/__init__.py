"""Networks, optimisers and checkpoints: the parts of training that know no game."""
