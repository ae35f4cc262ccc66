"""The Practice page: guess, build, check and compare a split."""
