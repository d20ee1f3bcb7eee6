"""Builds the Cython kernels. Everything else about the package is in pyproject.toml."""

import os
import runpy
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("HANCUT_CHECKED") == "1"
BUILD = Path("build", "checked" if CHECKED else "cython")

kernels = [
    Extension(
        ".".join(source.with_suffix("").parts[1:]),
        [source.as_posix()],
        extra_compile_args=[] if sys.platform == "win32" or CHECKED else ["-O3", "-g0"],
    )
    for source in sorted(Path("src/hancut/kernels").rglob("*.pyx"))
]
# Cython's support for memory views, compiled once for all the kernels.
SHARED = "hancut.kernels._cython"
kernels.append(Extension(SHARED, [(BUILD / "_cython.c").as_posix()]))

# Cython's worker processes may import this file again.
if __name__ == "__main__":
    runpy.run_path("tools/character_tables.py")["write_tables"](BUILD)
    setup(
        ext_modules=cythonize(
            kernels,
            build_dir=str(BUILD),
            nthreads=min(os.cpu_count() or 1, 8),
            shared_utility_qualified_name=SHARED,
            include_path=["src", str(BUILD)],
            compiler_directives={
                "language_level": 3,
                "boundscheck": CHECKED,
                "initializedcheck": CHECKED,
                "wraparound": False,
                "cdivision": True,
            },
        ),
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
