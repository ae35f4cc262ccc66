"""The Predict page: one row, metrics, a second file, rules and importance."""
