"""A slow, plain model of every algorithm, for tests and table generation only."""
