"""pyproject.toml can find packages or map them to other folders, but not both."""

from setuptools import find_packages, setup

data = ["lightyear.assets", "lightyear.assets.web", "lightyear.boards"]
setup(packages=[*find_packages(include=["lightyear", "lightyear.*"]), *data])
