"""The words that complete "Undo …". They only name a step, and have no say in what it takes back."""

from typing import Any

from .snapshot import Snapshot

# In the order of their reach, since a change to one may also reset those after it.
_CHOICES = {
    "source": "the change of data",
    "recipe": "the change of data",
    "predicted": "the change of target",
    "task": "the change of task",
    "features": "the change of features",
    "settings": "the change of settings",
    "holdout": "the change to the held-out rows",
    "holdout_seed": "the change to the held-out rows",
    "forced": "the change to your own splits",
}
_ENTRIES = {
    "new_rows": "the change to the file to predict",
    "cells": "the change to the row",
    "guesses": "the change to your guesses",
}
_OPTIONS = {
    "leaves": "the change to the tree's size",
    "prune": "the change to the tree's size",
    "split": "the split that you typed",
    "answer": "the answer that you typed",
}


def name_of_change(before: Snapshot, after: Snapshot) -> str:
    options = (
        words for name, words in _OPTIONS.items() if before.options.get(name) != after.options.get(name)
    )
    return (
        _of_files(before, after)
        or _first_changed(before.choices, after.choices, _CHOICES)
        or _of_draft(before, after)
        or _first_changed(before, after, {"lecture": "the change to your lecture"})
        or _first_changed(before, after, {"pasted": "the change to the pasted text"})
        or _first_changed(before.entries, after.entries, _ENTRIES)
        or next(options, "the change of settings")
    )


def _first_changed(before: Any, after: Any, names: dict[str, str]) -> str:
    return next((words for name, words in names.items() if getattr(before, name) != getattr(after, name)), "")


def _of_files(before: Snapshot, after: Snapshot) -> str:
    earlier = [table.file for table in before.tables.values()]
    for file in (table.file for table in after.tables.values() if table.file not in earlier):
        if file.content in before.contents or file.example:
            return "the change to how the table is read"
        return "the change to your table" if file.written and before.tables else "opening the table"
    return ""


def _of_draft(before: Snapshot, after: Snapshot) -> str:
    if before.draft == after.draft:
        return ""
    if before.draft and after.draft:
        return "the last change to the cells"
    return "opening the editor" if after.draft else "closing the editor"
