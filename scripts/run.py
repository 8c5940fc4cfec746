#!/usr/bin/env python3
"""Run Lightyear, setting it up first if need be: python3 scripts/run.py edge"""

# This file must parse on any Python, so that an old one gets as far as the message.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Lightyear needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

import project_venv

if __name__ == "__main__":
    project_venv.run_module("lightyear", sys.argv[1:])
