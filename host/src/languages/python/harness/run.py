"""Runs the `main` of one of Joust's modules.

With `-c` or `-m`, the interpreter could import from the working folder, which may be a student's.
"""

import sys

if __name__ == "__main__":
    __import__(f"_joust.{sys.argv[1]}", fromlist=["main"]).main()
