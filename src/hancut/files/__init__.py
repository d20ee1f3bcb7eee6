"""Bytes to text, tables, and writing that loses nothing."""

import os

FilePath = str | os.PathLike[str]
