"""A flag takes no value, so the help shows no type beside it."""

import pytest
import typer
from builders import run

from lightyear.cli.main import app

COMMANDS = typer.main.get_command(app).commands


@pytest.mark.parametrize(
    "command", ["", *COMMANDS, *(f"cards {name}" for name in COMMANDS["cards"].commands)]
)
def test_no_flag_has_a_type(command):
    words = run(*command.split(), "--help").stdout
    assert "Show this message" in words and "bool" not in words.lower()
