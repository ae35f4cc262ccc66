"""Steps as sentences and arithmetic."""
