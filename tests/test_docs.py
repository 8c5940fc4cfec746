"""The manual's links, and the commands that it prints."""

import re
from pathlib import Path

import pytest
import typer.main

from lightyear.cli.main import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), f"{path}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_printed_command_has_its_flags(page):
    commands = typer.main.get_command(app).commands
    for name, rest in re.findall(
        r"(?:^ *|`)lightyear ([a-z]+)([^`#\n]*)", page.read_text(encoding="utf-8"), re.MULTILINE
    ):
        command = commands[name]
        if name == "cards" and rest.split():
            command = command.commands.get(rest.split()[0], command)
        flags = {flag for parameter in command.params for flag in parameter.opts}
        assert set(re.findall(r"(?<!\S)--?[a-z][a-z-]*", rest)) <= flags, f"lightyear {name}{rest}"


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\((docs/[^)#]*\.md)\)", PAGES[0].read_text(encoding="utf-8"))
    assert set(listed) == {name_of(page) for page in PAGES[1:]}
