#!/usr/bin/env python3
"""Run the tests, setting them up first if need be. Arguments go to pytest, in the project's folder."""

# This file must parse on any Python, so that an old one gets as far as the message.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Lightyear needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

import project_venv

if __name__ == "__main__":
    arguments = sys.argv[1:] or ["-n", "auto", "--dist", "worksteal"]
    project_venv.run_module("pytest", arguments, dev=True, folder=project_venv.ROOT)
