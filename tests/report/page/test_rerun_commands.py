"""The commands at the end of the page, with odd file names."""

import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from lightyear.report.wording.commands import rerun_commands

COMMON = ["光年.yaml", "my board.yaml", "Tom's (1) & [2];^#.yaml", "~a,b.yaml", "@10% edge.yaml"]
AWKWARD = ["$5 `game`.yaml", "Tom’s 'win'!.yaml", "%PATH%.yaml", "“quoted”.yaml"]


def odds_commands(name):
    study = SimpleNamespace(
        file=SimpleNamespace(path=Path(name)), player="casual", stall=SimpleNamespace(games=1)
    )
    study.pi = study.seed = study.physics = study.fitting = study.tallies_file = None
    return [line for line in rerun_commands(study) if line.startswith("lightyear odds")]


def test_most_names_get_one_command_with_at_most_double_quotes():
    assert odds_commands("a-b.yaml") == ["lightyear odds a-b.yaml"]
    assert odds_commands("-a.yaml") == ["lightyear odds ./-a.yaml"]
    for name in COMMON[1:]:
        assert odds_commands(name) == [f'lightyear odds "{name}"']


def test_cmd_gets_double_quotes_and_no_variable():
    assert odds_commands("$5 game.yaml")[0] == 'lightyear odds "$5 game.yaml"'
    assert odds_commands("%PATH%.yaml")[0] == 'lightyear odds ""^%"PATH"^%".yaml"'


@pytest.mark.parametrize(
    ("shell", "form", "start"),
    [
        ("sh", 2, 'lightyear() { printf "%s\\n" "$2"; }'),
        (
            "pwsh",
            1,
            "[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); function lightyear { $args[1] }",
        ),
    ],
)
def test_a_real_shell_passes_each_name_whole(shell, form, start):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    lines = [*(odds_commands(name)[0] for name in COMMON), *(odds_commands(name)[form] for name in AWKWARD)]
    done = subprocess.run([shell, "-c", "\n".join([start, *lines])], capture_output=True, encoding="utf-8")
    assert done.stdout.splitlines() == COMMON + AWKWARD
