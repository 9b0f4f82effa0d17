import os
import sys
import threading
import warnings
from typing import Annotated, Literal

import typer

MOST_LONG_THREADS = 8


def worker(
    queue: Annotated[
        Literal["quick", "long", "both"], typer.Option(help="Long jobs are training and installs.")
    ] = "both",
    threads: Annotated[
        int | None, typer.Option(min=1, help="Jobs at once. Default: 2, or one a core for long.")
    ] = None,
    until_stdin_closes: Annotated[bool, typer.Option("--until-stdin-closes", hidden=True)] = False,
) -> None:
    """Run a Celery worker. `serve` starts its own; use this to add more."""
    from sigatlas.server.startup import keep_heap_small, set_up_django

    keep_heap_small()
    if until_stdin_closes:
        threading.Thread(target=_exit_with_parent, daemon=True).start()
    set_up_django()

    from threadpoolctl import threadpool_limits

    from sigatlas.server.jobs.queue import app
    from sigatlas.server.jobs.runner import import_quick_work

    import_quick_work()
    if queue == "long":
        threads = threads or min(os.cpu_count() or 1, MOST_LONG_THREADS)
        # Jobs share the cores, so each one's BLAS keeps to one.
        threadpool_limits(1)
        if sys.platform != "win32":
            os.nice(10)
    # Celery warns root about pickled messages, and ours are JSON.
    warnings.filterwarnings("ignore", "You're running the worker with superuser")
    app.Worker(
        pool_cls="threads",
        concurrency=threads or 2,
        queues=["quick", "long"] if queue == "both" else [queue],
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
