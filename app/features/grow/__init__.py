"""The Grow page: the search for each split, and the tree as it grows."""
