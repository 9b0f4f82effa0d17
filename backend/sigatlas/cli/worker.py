import os
import sys
import threading
import warnings
from typing import Annotated

import typer


def worker(
    threads: Annotated[int, typer.Option(min=1, help="How many jobs run at once.")] = 2,
    until_stdin_closes: Annotated[bool, typer.Option("--until-stdin-closes", hidden=True)] = False,
) -> None:
    """Run a Celery worker. `serve` starts one itself; use this to add more."""
    from sigatlas.server.startup import set_up_django, share_one_heap

    share_one_heap()
    if until_stdin_closes:
        threading.Thread(target=_exit_with_parent, daemon=True).start()
    set_up_django()

    from sigatlas.server.jobs.queue import app
    from sigatlas.server.jobs.runner import import_all_work

    import_all_work()
    # Celery warns root about pickled messages, and ours are JSON.
    warnings.filterwarnings("ignore", "You're running the worker with superuser")
    app.Worker(
        pool_cls="threads",
        concurrency=threads,
        quiet=True,
        redirect_stdouts=False,
        without_heartbeat=True,
        without_gossip=True,
        without_mingle=True,
    ).start()


def _exit_with_parent() -> None:
    # Unbuffered, because a daemon thread must not hold stdin's lock when Python shuts down.
    while os.read(sys.stdin.fileno(), 1024):
        pass
    # A job that is cut short here is queued again at the next start.
    os._exit(0)
