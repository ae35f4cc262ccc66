"""`cartstep lesson` and `cartstep site`. They import the lessons late, since those take a while to load."""

from argparse import Namespace
from pathlib import Path

from cartcore.errors import CartError
from cartcore.text import counted

from ..exports.player import FRONT_PAGE
from ..player.frame_cache import FrameCache
from .output import check_target, tell, write
from .site_folder import SiteFolder


def lesson(arguments: Namespace) -> None:
    from ..exports.lesson import lesson_html
    from ..shell import launch

    check_target(arguments.output, str(arguments.file))
    frames, has_rows = _opened(arguments.file)
    if arguments.output:
        write([lesson_html(frames)], arguments.output)
        if has_rows:
            tell(f"The page shows rows of the table in {arguments.file.name}.")
    else:
        browse = not arguments.no_browser
        launch.serve(
            None, arguments.host, arguments.port, browse, arguments.allow_host, lesson=arguments.file
        )


def site(arguments: Namespace) -> None:
    from ..exports.site import site_files
    from ..features.lessons.script import FAULTS

    if FAULTS:
        raise CartError(FAULTS[0])
    opened = {file: _opened(file) for file in arguments.files}
    files = site_files([frames for frames, _ in opened.values()])
    folder = SiteFolder(arguments.output)
    folder.check_room_for(files)
    tell("Drawing every step of every page. This may take a minute.")
    folder.replace_with({name: make() for name, make in files.items()})
    front = arguments.output / FRONT_PAGE
    tell(
        f'Wrote {counted(len(files), "file")}. Open "{front}", or put the folder on any static host.',
        *(
            f"The site shows rows of the table in {file.name}."
            for file, (_, has_rows) in opened.items()
            if has_rows
        ),
    )


def _opened(file: Path) -> tuple[FrameCache, bool]:
    """Return its frames, and whether it carries a table."""
    from ..features.lessons.lesson_file import bytes_of, fault_in, read_lesson
    from ..features.lessons.story import checked_frames

    with fault_in(str(file)):
        written = read_lesson(bytes_of(file))
        return checked_frames(written), bool(written.tables)
