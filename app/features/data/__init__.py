"""The Data page: what the table holds, what was done to it, and ways to bring in another."""
