"""The cache key of a scene's function: its code, what it holds, and the files that it names."""

import hashlib
import inspect
import os
from io import BytesIO
from pathlib import Path

import cloudpickle
from pydantic import BaseModel

from regression_geometry.cache import code_key, content_key
from regression_geometry.files import digest_of


def function_key(function: object) -> str:
    content = BytesIO()
    pickler = _KeyPickler(content)
    pickler.dump(function)
    digests = sorted(filter(None, map(digest_of, pickler.files())))
    code = code_key("scene", libraries=("manim",))
    return content_key(code, hashlib.sha256(content.getvalue()).hexdigest(), digests)


class _KeyPickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Notes, on its way through a function, everything that could be a file's name."""

    def __init__(self, file: BytesIO) -> None:
        super().__init__(file)
        self._names: set[str] = set()
        self._modules: set[Path] = set()
        self._pickled_sources: set[Path] = set()

    def persistent_id(self, value: object) -> object:
        if isinstance(value, str | Path):
            self._names.add(str(value))
        elif inspect.iscode(value):
            self._pickled_sources.add(Path(value.co_filename))
        elif inspect.ismodule(value) or inspect.isfunction(value) or inspect.isclass(value):
            if file := getattr(inspect.getmodule(value), "__file__", None):
                self._modules.add(Path(file))
        elif isinstance(value, BaseModel):
            # A scene's parameters count by their values and methods: their class pickles anew.
            members = vars(type(value)).values()
            methods = [m for m in members if inspect.isfunction(m) or isinstance(m, property)]
            return dict(value), methods
        return None

    def files(self) -> set[Path]:
        """Without the scene's own file, where an edit to one part must not redraw the others."""
        beside = {Path(), *(source.parent for source in self._pickled_sources)}
        # Unlike pathlib, os.path takes a string that is too long to be a file's name.
        folders = beside | set(map(Path, filter(os.path.isdir, self._names)))
        paths = {folder / name for folder in folders for name in self._names} | self._modules
        return set(filter(os.path.isfile, paths)) - self._pickled_sources
