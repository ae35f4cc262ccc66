"""Each kind of work, timed beside its peer in one run. `make bench` runs them all."""
