"""Runs the command line as `python -m hancut`."""

from hancut.cli import main

if __name__ == "__main__":
    main(prog_name="hancut")
