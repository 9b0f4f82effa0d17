"""Many commands in one child process, which sets up Django and the packs only once."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path


def in_one_process(commands, folder):
    """Each command's exit status, and all that it printed."""
    from tests.support.server import environment

    ended = subprocess.run(
        [sys.executable, "-P", Path(__file__)],
        input=json.dumps(commands),
        env=environment(folder / "data"),
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert ended.returncode == 0, ended.stderr
    return json.loads(ended.stdout)


def _run(arguments):
    from sigatlas.cli.main import main

    sys.argv = ["sigatlas", *arguments]
    with redirect_stdout(said := io.StringIO()), redirect_stderr(said):
        try:
            main()
        except SystemExit as exit_:
            return exit_.code, said.getvalue()
    raise AssertionError("A command always exits.")


if __name__ == "__main__":
    print(json.dumps([_run(arguments) for arguments in json.load(sys.stdin)]))
