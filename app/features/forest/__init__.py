"""The Forest page: bagging, random forests and boosting, one tree at a time."""
