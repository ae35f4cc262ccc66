"""A visitor's choices and table, and what follows from them."""
