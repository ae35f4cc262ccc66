"""The Prune page: weakest links, and choosing a size."""
