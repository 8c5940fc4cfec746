"""The set-up scripts, tried on a tiny project of their own so that nothing is downloaded."""

import ast
import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parent.parent / "scripts"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile

def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    name = "tiny-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(wheel_directory, name), "w") as wheel:
        wheel.writestr("tiny.pth", os.getcwd())
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\n")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return name
"""
PRODUCT = """
import json, os, sys, time
try:
    print(json.dumps({"arguments": sys.argv[1:], "folder": os.getcwd(), "source": __file__}), flush=True)
    if "wait" in sys.argv:
        time.sleep(60)
except KeyboardInterrupt:
    print("partial")
    sys.exit(130)
sys.exit(2 if "bad" in sys.argv else 0)
"""
RECORDING_PIP = """
import os, pathlib, sys, time
if "install" in sys.argv:
    print("pip speaks", flush=True)
    time.sleep(float(os.environ.get("INSTALL_SECONDS", 0)))
    if "INSTALL_FAILS" in os.environ:
        sys.exit(os.environ["INSTALL_FAILS"])
    site = pathlib.Path(__file__).parent.parent
    (site / "tiny.pth").write_text(os.getcwd())
    (site / "tiny-1.dist-info").mkdir(exist_ok=True)
    with open("installs.txt", "a") as log:
        print(sys.argv[-1], file=log)
"""


def site_packages(project: Path) -> Path:
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(project / ".venv")}))


def start(project, *arguments, script="run.py", **environment):
    return subprocess.Popen(
        [sys.executable, project / "scripts" / script, *arguments],
        cwd=project.parent,
        env={**os.environ, "PIP_NO_INDEX": "1", **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def run(project, *arguments, **options):
    process = start(project, *arguments, **options)
    output, errors = process.communicate()
    assert "Traceback" not in errors
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def installs(project):
    return (project / "installs.txt").read_text().split()


@pytest.fixture
def clone(tmp_path):
    root = tmp_path.resolve() / "with space" / "lightyear"
    (root / "lightyear").mkdir(parents=True)
    (root / "scripts").mkdir()
    for name in ("run.py", "test.py", "project_venv.py"):
        shutil.copy(SCRIPTS / name, root / "scripts")
    shutil.copytree(SCRIPTS / "startup", root / "scripts" / "startup")
    (root / "pyproject.toml").write_text(PYPROJECT)
    (root / "backend.py").write_text(BACKEND)
    (root / "lightyear" / "__init__.py").touch()
    (root / "lightyear" / "__main__.py").write_text(PRODUCT)
    (root / "pytest.py").write_text(PRODUCT)
    return root


@pytest.fixture
def project(clone):
    """A clone with an empty venv, whose pip only records what it is asked."""
    venv.create(clone / ".venv", symlinks=sys.platform != "win32")
    (pip := site_packages(clone) / "pip").mkdir()
    (pip / "__main__.py").write_text(RECORDING_PIP)
    return clone


def test_a_venv_with_no_python_is_made_anew_with_the_real_pip(clone):
    (clone / ".venv").mkdir()
    (clone / ".venv" / "debris").touch()
    result = run(clone, "edge", "two words")
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout)["arguments"] == ["edge", "two words"]
    assert not (clone / ".venv" / "debris").exists()
    assert run(clone).stderr == ""


def test_run_keeps_the_folder_the_status_and_standard_output(project):
    result = run(project, "bad")
    assert result.returncode == 2
    assert Path(json.loads(result.stdout)["folder"]) == project.parent
    assert "pip speaks" in result.stderr


def test_the_dev_extra_is_installed_once_and_only_for_tests(project):
    run(project)
    plain = json.loads(run(project, script="test.py").stdout)
    chosen = json.loads(run(project, "-k", "payout", script="test.py").stdout)
    run(project)
    assert installs(project) == [".", ".[dev]"]
    assert (plain["arguments"], chosen["arguments"]) == (
        ["-n", "auto", "--dist", "worksteal"],
        ["-k", "payout"],
    )
    assert Path(plain["folder"]) == project


@pytest.mark.parametrize(
    "change",
    [
        lambda project: (project / "pyproject.toml").write_text(PYPROJECT + "# changed\n"),
        lambda project: (site_packages(project) / "tiny-1.dist-info").rmdir(),
        lambda project: (project / ".venv" / "lightyear-setup.json").write_text('{"sour'),
    ],
    ids=["pyproject", "package removed", "receipt cut short"],
)
def test_a_stale_venv_is_renewed_in_place(project, change):
    run(project)
    change(project)
    assert run(project).returncode == 0
    assert installs(project) == [".", "."]


def test_a_moved_project_runs_its_own_source(project):
    run(project)
    moved = project.rename(project.with_name("moved"))
    assert Path(json.loads(run(moved).stdout)["source"]).is_relative_to(moved)


def test_a_failed_install_says_so_and_is_tried_again(project):
    result = run(project, INSTALL_FAILS="No matching distribution found for numba")
    assert (result.returncode, result.stdout) == (1, "")
    for words in ("found for numba", "pip failed", "network connection", "Python 3.13"):
        assert words in result.stderr
    assert run(project).returncode == 0


def test_two_first_runs_install_once(project):
    processes = [start(project, INSTALL_SECONDS="0.3") for _ in range(2)]
    for process in processes:
        process.communicate()
        assert process.returncode == 0
    assert installs(project) == ["."]


@posix_only
@pytest.mark.parametrize("during_setup", [False, True])
def test_ctrl_c_gives_130_and_no_traceback(project, during_setup):
    # A test run started in the background would pass on an ignored SIGINT.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = start(project, "wait", INSTALL_SECONDS="60" if during_setup else "0")
    signal.signal(signal.SIGINT, previous)
    if during_setup:
        next(line for line in process.stderr if "pip speaks" in line)
    else:
        process.stdout.readline()
    process.send_signal(signal.SIGINT)
    output, errors = process.communicate()
    assert (process.returncode, output) == (130, "" if during_setup else "partial\n")
    assert "Traceback" not in errors


@pytest.mark.parametrize("script", ["run.py", "test.py"])
@pytest.mark.parametrize(
    ("fault", "message"),
    [("sys.version_info = (3, 10, 0)", "3.11 or newer"), ("sys.modules['ensurepip'] = None", "python3-venv")],
)
def test_an_unfit_python_gets_a_plain_message(clone, script, fault, message):
    ast.parse((SCRIPTS / script).read_text(), feature_version=(3, 4))
    code = f"import runpy, sys; {fault}; runpy.run_path({script!r}, run_name='__main__')"
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=clone / "scripts", capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("build", "machine", "version", "cause"),
    [
        ("win-arm64", "ARM64", (3, 13), "pymunk"),
        ("win32", "AMD64", (3, 12), "32-bit"),
        ("macosx-10.15-universal2", "x86_64", (3, 14), "Intel Macs"),
    ],
)
def test_a_python_with_no_wheels_is_told_which_to_use_and_leaves_no_venv(
    clone, build, machine, version, cause
):
    code = (
        f"import platform, runpy, sys, sysconfig; sysconfig.get_platform = lambda: {build!r}; "
        f"platform.machine = lambda: {machine!r}; sys.version_info = {version}; "
        "runpy.run_path('run.py', run_name='__main__')"
    )
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=clone / "scripts", capture_output=True, text=True
    )
    assert result.returncode == 1 and cause in result.stderr and "Python 3.13" in result.stderr
    assert not (clone / ".venv").exists()


def test_run_needs_no_pth_file(project):
    run(project)
    (site_packages(project) / "tiny.pth").unlink()
    assert Path(json.loads(run(project).stdout)["source"]).is_relative_to(project)


@pytest.mark.parametrize("status", [0, 1])
def test_a_double_click_plays_from_a_folder_with_spaces_and_waits_after_an_error(tmp_path, status):
    name = "Start on Windows.bat" if sys.platform == "win32" else "Start on macOS.command"
    folder = tmp_path / "Year 7 (copy)"
    (folder / "scripts").mkdir(parents=True)
    (folder / "scripts" / "run.py").write_text(f"import sys; print(sys.argv[1:]); sys.exit({status})")
    start = shutil.copy(SCRIPTS.parent / name, folder)
    done = subprocess.run([start], input="\n", capture_output=True, text=True, cwd=tmp_path, check=False)
    assert done.returncode == status and done.stdout.startswith("['play']")
    assert ("Lightyear stopped" in done.stdout) == bool(status)
