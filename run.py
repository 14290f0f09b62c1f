"""Sets Burrow up in a virtual environment, then runs it. Needs only Python 3.11 or later.

python3 run.py               serve the site; options such as --lan go to `burrow serve`
python3 run.py test          run the tests on every core; options go to pytest
python3 run.py translate fr  start or refresh a language's catalog; with no code, refresh all
python3 run.py play gopher   or any other `burrow` command
"""

import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DATABASE_VARIABLES = ("BURROW_DATABASE_URL", "DATABASE_URL", "BURROW_TEST_POSTGRES_URL")
MEMORY = "/dev/shm"
NEED_ONE_PROCESS = {"-s", "--capture=no", "--pdb", "--trace", "no:xdist", "-pno:xdist"}


def install(name: str) -> None:
    """Installs a requirements file, unless it is unchanged since it was last installed."""
    if not (VENV / "ready").exists() or not PYTHON.exists():
        print("Making a virtual environment in .venv ...", file=sys.stderr)
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, SystemExit, subprocess.CalledProcessError) as error:
            sys.exit(f"That failed: {error}\nOn Debian or Ubuntu, first install python3-venv.")
        (VENV / "ready").touch()
    wanted, installed = (ROOT / name).read_bytes(), VENV / name
    if not installed.exists() or installed.read_bytes() != wanted:
        print(f"Installing {name} ...", file=sys.stderr)
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "-r", str(ROOT / name)]
        if subprocess.call(pip, stdout=sys.stderr):
            sys.exit("The install failed. Check your internet connection, and run this again.")
        installed.write_bytes(wanted)


def default_to_every_core(options: list[str]) -> None:
    """Sets defaults for pytest. The user's own options come later, and so win."""
    own = os.environ.get("PYTEST_ADDOPTS", "")
    if NEED_ONE_PROCESS.isdisjoint([*options, *own.split()]):
        # A container may be allowed fewer cores than its machine has.
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        # One more, since tests often wait for a page or a server. `worksteal` keeps a file's tests
        # together, so that what they share is made once.
        os.environ["PYTEST_ADDOPTS"] = f"--numprocesses={(cores or 1) + 1} --dist=worksteal {own}"


def spare_repeated_work() -> None:
    """The tests start a hundred Pythons, and flush many thousands of moves."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 2**31:
        os.environ.setdefault("TMPDIR", MEMORY)


def run_module_in_venv(*arguments: str) -> None:
    paths = filter(None, (str(ROOT), os.environ.get("PYTHONPATH")))
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl-C reaches the child by itself, and that decides when to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main() -> None:
    arguments = sys.argv[1:]
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Burrow needs Python 3.11 or later, and this is " + sys.version.split()[0])
    install("requirements.txt")
    if any(os.environ.get(name, "").strip().startswith("postgres") for name in DATABASE_VARIABLES):
        install("requirements-postgres.txt")
    if arguments[:1] == ["test"]:
        install("requirements-test.txt")
        os.chdir(ROOT)
        default_to_every_core(arguments[1:])
        spare_repeated_work()
        run_module_in_venv("pytest", *arguments[1:])
    elif arguments[:1] == ["translate"]:
        run_module_in_venv("tests.sentences.catalogs", *arguments[1:])
    elif not arguments or (arguments[0].startswith("-") and arguments[0] != "--version"):
        run_module_in_venv("webapp", "serve", *arguments)
    else:
        run_module_in_venv("webapp", *arguments)


if __name__ == "__main__":
    main()
