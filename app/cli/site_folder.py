"""The folder of a site. A list of hashes says which files are ours, so that no other is ever touched."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from cartcore.errors import CartError

from .output import write, writing_to

LIST = ".cartstep-site.json"
VERSION = 1
ADVICE = "Nothing was written. Move it, or name another folder."


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class SiteFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def check_room_for(self, names: Iterable[str]) -> None:
        """Raise CartError if any of these would replace a file that is not ours."""
        with writing_to(self.path):
            ours = self._ours()
            for name in names:
                file = self.path / name
                if name not in ours and (file.exists() or file.is_symlink()):
                    raise CartError(f'"{file}" is not as cartstep wrote it, and would be replaced. {ADVICE}')

    def replace_with(self, files: Mapping[str, str]) -> None:
        """Pages of an earlier site that this one lacks are removed, since they may show a table's rows."""
        self.check_room_for(files)
        with writing_to(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            earlier = self._ours()
            digests = [(name, _digest(text.encode())) for name, text in files.items()]
            self._write_list([*earlier.items(), *digests])  # in case this is cut short
            for name, text in files.items():
                write([text], self.path / name)
            for name in earlier.keys() - files.keys():
                (self.path / name).unlink()
            self._write_list(digests)

    def _write_list(self, files: list[tuple[str, str]]) -> None:
        write([json.dumps({"version": VERSION, "files": files})], self.path / LIST)

    def _ours(self) -> dict[str, str]:
        """Return the hash of each file in the folder that is still as an earlier run wrote it."""
        file = self.path / LIST
        if not (file.exists() or file.is_symlink()):
            return {}
        try:
            stored = json.loads(file.read_bytes())
            listed = {(name, digest) for name, digest in stored["files"]}
            if stored["version"] != VERSION or file.is_symlink():
                raise ValueError(LIST)
        except (ValueError, TypeError, LookupError):
            raise CartError(f'"{file}" is not a list that this cartstep wrote. {ADVICE}') from None
        names = {name for name, _ in listed}
        present = (each for each in self.path.iterdir() if each.name in names and not each.is_symlink())
        found = {each.name: _digest(each.read_bytes()) for each in present if each.is_file()}
        return dict(found.items() & listed)
