"""Quicker imports from the zip files in which the browser gets its bytecode."""

import sys
from zipimport import zipimporter


class _BytecodeImporter(zipimporter):
    def get_filename(self, fullname: str) -> str:
        """`zipimporter` unpacks and loads a whole module to tell this, and then again to run it."""
        ending = "/__init__.pyc" if self.is_package(fullname) else ".pyc"
        return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"


def read_modules_once() -> None:
    sys.path_hooks.insert(0, _BytecodeImporter)
    sys.path_importer_cache.clear()
