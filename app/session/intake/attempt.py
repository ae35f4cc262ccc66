"""Reading a file and giving its columns their roles, which may fail without anything being lost."""

from dataclasses import dataclass, replace
from functools import cached_property

from cartcore import roles
from cartcore.errors import CartError
from cartcore.reading import ReadOptions, Table, read_table
from cartcore.reading.peek import Peek, peek
from cartcore.settings import Task

from ..workspace import Choices, OwnFile, OwnTable, starting_settings
from .edited import renamed_choices, renamed_options, with_kinds_kept
from .profile import kind_of, reasons_to_leave_out, remembered, verdict
from .sheet import WRITTEN, Sheet, decimal_mark

CELLS_READ_TWICE = 200_000  # a workbook has to be read whole to show its first lines


@dataclass(frozen=True, eq=False)
class Attempt:
    """An attempt is a table as the Data page shows it: the one in use, or one that cannot be used yet."""

    file: OwnFile | None  # None for a bundled example
    choices: Choices | None  # None if the file could not be read
    problem: str = ""
    earlier: Choices | None = None  # the roles that it had, while a bad guess hides their columns

    @classmethod
    def of(cls, choices: Choices) -> "Attempt":
        file = choices.source.file if isinstance(choices.source, OwnTable) else None
        return cls(file, choices, verdict(choices).problem)

    @classmethod
    def reading(cls, file: OwnFile, earlier: Choices | None = None) -> "Attempt":
        """`earlier` are the choices to keep, as far as they suit this file."""
        try:
            own = OwnTable(file, read_table(file.content, file.options))
            choices = carried(earlier, own) if earlier else Choices.of_table(own)
        except CartError as error:
            return cls(file, None, str(error), earlier)
        hidden = earlier and earlier.target != choices.target and not verdict(earlier).problem
        return replace(cls.of(choices), earlier=earlier if hidden else None)

    @classmethod
    def typed(cls, name: str, sheet: Sheet, original: "Attempt | None") -> "Attempt":
        """Return the editor's cells, which began empty or as those of `original`."""
        if original is None or original.choices is None:
            return cls.reading(sheet.as_file(name))
        options = original.options
        if not (original.file and original.file.written and not options.merges and not options.drop_rows):
            # The app wrote these numbers, so their decimal mark must not be guessed from other columns.
            options = replace(options, decimal=decimal_mark(original.table) if original.table else ".")
        before, new_names = original.choices, sheet.new_names(list(original.choices.frame.columns))
        unedited = Sheet.of(before).as_file(name, options)
        as_text = OwnTable(unedited, read_table(unedited.content, unedited.options))
        options = renamed_options(with_kinds_kept(options, before, as_text), new_names)
        file = sheet.as_file(name, options)
        if original.file and original.file.drawn:  # they stay the user's points, and replace no upload
            file = replace(file, drawn=True, first_settings=original.file.first_settings)
        return cls.reading(file, renamed_choices(before, as_text, new_names))

    @property
    def options(self) -> ReadOptions:
        return self.file.options if self.file else ReadOptions()

    @property
    def table(self) -> Table | None:
        source = self.choices.source if self.choices else None
        return source.table if isinstance(source, OwnTable) else None

    @cached_property
    def top(self) -> Peek:
        """Return the file's first lines and its sheets, whether or not it could be read."""
        file, table = self.file, self.table
        if file is None or file.written:
            return Peek((), ())
        if self.choices is None or table is None:
            return peek(file.content, file.options)
        if table.sheets and table.frame.size > CELLS_READ_TWICE:
            return Peek((), table.sheets)
        return remembered(self.choices, "top", lambda: peek(file.content, table.options))

    def with_options(self, options: ReadOptions) -> "Attempt":
        earlier = self.earlier or self.choices
        file = replace(self.file or self._copy_of_example(), options=options)
        if file.example and earlier and replace(options, declined=frozenset()) == WRITTEN:
            return Attempt.of(carried(earlier, file.example))
        return Attempt.reading(file, earlier)

    def _copy_of_example(self) -> OwnFile:
        assert self.choices is not None
        file = Sheet.of_frame(self.choices.frame).as_file(f"{self.choices.title} (copy)")
        return replace(file, example=str(self.choices.source))


def carried(earlier: Choices, source: OwnTable | str) -> Choices:
    """Carry the choices to a table that has been read afresh. What no longer applies is proposed anew."""
    moved = replace(earlier, source=source)
    is_file = isinstance(earlier.source, OwnTable) and not earlier.source.file.written
    if is_file and earlier.settings == starting_settings(earlier.frame):  # another sheet may be far larger
        moved = replace(moved, settings=starting_settings(moved.frame))
    columns = moved.frame.columns
    if earlier.target not in columns or earlier.target == moved.frame.attrs.get(roles.DECLARED_COUNTS):
        return moved.with_proposed_target()
    known, used = set(earlier.frame.columns), set(earlier.features)
    unticked = known - used - reasons_to_leave_out(earlier).keys()
    unwanted = unticked | (reasons_to_leave_out(moved).keys() - used) | {earlier.target}
    unwanted |= {name for name, reason in reasons_to_leave_out(moved).items() if reason == roles.COUNTS}
    features = tuple(name for name in columns if name not in unwanted)
    cut = earlier.cut if kind_of(moved.frame[earlier.target]) == "number" else None
    return replace(moved, features=features, cut=None).with_task(_carried_task(earlier, moved)).with_cut(cut)


def _carried_task(earlier: Choices, moved: Choices) -> Task:
    before, after = earlier.frame[earlier.target], moved.frame[earlier.target]
    was_chosen = earlier.task != roles.propose_task(before)
    return earlier.task if was_chosen and kind_of(before) == kind_of(after) else roles.propose_task(after)
