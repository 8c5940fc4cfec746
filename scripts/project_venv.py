"""Keeps the project installed in .venv, and runs a module there. Only the standard library is used."""

import contextlib
import hashlib
import importlib.util
import json
import os
import platform
import signal
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
# Written last, so a set-up that was cut short leaves none.
RECEIPT = VENV / "lightyear-setup.json"
STARTUP = ROOT / "scripts" / "startup"

INTERRUPTED = 130
WINDOWS_CTRL_C_EXIT = 0xC000013A
VENV_ADVICE = "On Debian or Ubuntu, install the package python3-venv."
PYTHON_ADVICE = (
    "Install Python 3.13 from python.org (on Windows the 64-bit x64 one, even on an Arm computer), "
    "and run this with it: `py -V:3.13` on Windows, `python3.13` elsewhere."
)
DESCRIBE_PYTHON = (
    "import json, sys, sysconfig; "
    "print(json.dumps([sys.prefix, sys.version_info[:2], sysconfig.get_path('purelib')]))"
)


class SetupError(Exception):
    pass


def run_module(module: str, arguments: list[str], dev: bool = False, folder: Path | None = None) -> NoReturn:
    try:
        _prepare(dev)
        if folder:
            os.chdir(folder)
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(STARTUP), os.getenv("PYTHONPATH")]))
        # -P: a folder named lightyear in the working folder, such as the clone, must not hide the package.
        _hand_over([str(PYTHON), "-P", "-m", module, *arguments])
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except (SetupError, OSError) as error:
        sys.exit(f"Lightyear could not be set up. {error}")


def _hand_over(command: list[str]) -> NoReturn:
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows has no true exec. Its console sends Ctrl-C to the child as well, so wait for the answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    status = subprocess.call(command)
    sys.exit(INTERRUPTED if status == WINDOWS_CTRL_C_EXIT else status)


def _prepare(dev: bool) -> None:
    if _is_ready(_site_packages(), dev):
        return
    with _setup_lock():
        site_packages = _site_packages()
        if _is_ready(site_packages, dev):  # another run did the work while this one waited
            return
        _say(f"Setting up {VENV}. This can take a few minutes, and is needed only once.")
        source = _source()
        if site_packages is None or not (site_packages / "pip" / "__main__.py").exists():
            site_packages = _create(clear=site_packages is None)
        RECEIPT.unlink(missing_ok=True)
        _install(dev)
        receipt = {"source": source, "dev": dev, "packages": sorted(_packages(site_packages))}
        RECEIPT.write_text(json.dumps(receipt, indent=2), encoding="utf-8")


def _site_packages() -> Path | None:
    """Where the venv keeps its packages, or None if it has no Python of its own that runs."""
    try:
        answer = subprocess.run(
            [PYTHON, "-E", "-c", DESCRIBE_PYTHON],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=VENV,
            check=True,
        )
        prefix, version, site_packages = json.loads(answer.stdout.splitlines()[-1])
    except (OSError, subprocess.CalledProcessError, ValueError, IndexError):
        return None
    if Path(prefix).resolve() != VENV.resolve():
        return None
    if version < [3, 11]:
        raise SetupError(f"{VENV} holds a Python older than 3.11. Delete that folder and run this again.")
    return Path(site_packages)


def _is_ready(site_packages: Path | None, dev: bool) -> bool:
    try:
        receipt = json.loads(RECEIPT.read_text(encoding="utf-8"))
        return (
            site_packages is not None
            and receipt["source"] == _source()
            and (receipt["dev"] or not dev)
            and _packages(site_packages).issuperset(receipt["packages"])
        )
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _source() -> list[str]:
    """What an editable install depends on: where the project is, and what it asks for."""
    return [str(ROOT), hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()]


def _packages(site_packages: Path) -> set[str]:
    return {entry.name.partition("-")[0] for entry in site_packages.glob("*.dist-info")}


def _lacking_wheel() -> str | None:
    # On Windows, platform.machine() names the processor, and not what this Python was built for.
    build = sysconfig.get_platform()
    if build == "win-arm64":
        return "pymunk is not built for the Arm version of Python on Windows."
    if build == "win32":
        return "numba is not built for 32-bit Python."
    if build.startswith("macosx") and platform.machine() == "x86_64" and sys.version_info >= (3, 14):
        return "numba is not built for Python 3.14 or newer on Intel Macs."
    return None


def _create(clear: bool) -> Path:
    if clear:
        if lack := _lacking_wheel():
            raise SetupError(f"{lack} {PYTHON_ADVICE}")
        if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
            raise SetupError(f"This Python cannot make virtual environments. {VENV_ADVICE}")
        command = [sys.executable, "-P", "-m", "venv", "--clear", str(VENV.resolve())]
    else:
        command = [str(PYTHON), "-P", "-m", "ensurepip"]
    site_packages = _site_packages() if _succeeds(command) else None
    if site_packages is None:
        raise SetupError(f"{VENV} could not be made; the cause is above. {VENV_ADVICE}")
    return site_packages


def _install(dev: bool) -> None:
    pip = [str(PYTHON), "-P", "-m", "pip", "install", "--disable-pip-version-check", "--no-input"]
    # Python compiles the few modules that are used when it first imports them, which is much quicker.
    if not _succeeds([*pip, "--no-compile", "--editable", ".[dev]" if dev else "."]):
        raise SetupError(
            "pip failed; the cause is above. Check the network connection and run this again. "
            f"If a package is not built for this Python, delete {VENV}. {PYTHON_ADVICE}"
        )


def _succeeds(command: list[str]) -> bool:
    """Standard output and input belong to the product, so set-up speaks on standard error."""
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        try:
            # Relayed, so that the traceback of a tool stopped by Ctrl-C is not shown.
            for line in process.stdout or ():
                sys.stderr.buffer.write(line)
                sys.stderr.flush()
        except KeyboardInterrupt:
            process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            process.communicate()
            raise
    return process.returncode == 0


@contextlib.contextmanager
def _setup_lock() -> Iterator[None]:
    """Two first runs take turns. The lock is held on this file, since the venv may be cleared."""
    with Path(__file__).open("rb") as file:
        if not _try_lock(file.fileno()):
            _say("Waiting for another run to finish setting up.")
            while not _try_lock(file.fileno()):
                time.sleep(0.2)
        yield


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, 2**30, os.SEEK_SET)  # past the end, as a locked byte cannot be read
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # a file system without locks
        pass
    return True


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
