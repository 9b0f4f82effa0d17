"""The worker process that `sigatlas serve` keeps alive beside the web server."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, connection

from sigatlas.server.jobs.lifecycle import requeue_abandoned

WORKER_COMMAND = [sys.executable, "-P", "-m", "sigatlas", "worker", "--until-stdin-closes"]
CHECK_SECONDS = 0.5

logger = logging.getLogger(__name__)


@contextmanager
def supervised_worker() -> Iterator[None]:
    stopping = threading.Event()
    supervisor = threading.Thread(target=_keep_alive, args=[stopping], name="supervisor")
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _keep_alive(stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            requeue_abandoned()
        except DatabaseError:
            logger.exception("Waiting for the database before starting a worker")
            stopping.wait(5)
            continue
        finally:
            connection.close()
        # The pipe closes even if this process is killed, so the worker is never orphaned.
        # Its own session keeps Ctrl-C from reaching it first.
        with subprocess.Popen(
            WORKER_COMMAND, stdin=subprocess.PIPE, start_new_session=True
        ) as worker:
            while not stopping.wait(CHECK_SECONDS) and worker.poll() is None:
                pass
            worker.kill()
        if not stopping.is_set():
            logger.warning("The worker exited with status %s; starting another", worker.returncode)
