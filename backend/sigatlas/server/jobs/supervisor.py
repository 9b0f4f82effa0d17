"""The worker processes that `sigatlas serve` keeps beside the web server.

The one for quick jobs always runs. The one for long jobs runs only while there are any, so it
never holds up a comparison, and gives its memory back.
"""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from django.db import DatabaseError, connection

from sigatlas.server.jobs.lifecycle import UNFINISHED, requeue_abandoned
from sigatlas.server.jobs.models import Job, Queue

WORKER_COMMAND = [sys.executable, "-P", "-m", "sigatlas", "worker", "--until-stdin-closes"]
CHECK_SECONDS = 0.3

logger = logging.getLogger(__name__)


@contextmanager
def supervised_workers() -> Iterator[None]:
    stopping = threading.Event()
    supervisors = [threading.Thread(target=_supervise, args=[q, stopping]) for q in get_args(Queue)]
    for supervisor in supervisors:
        supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        for supervisor in supervisors:
            supervisor.join()


def _supervise(queue: Queue, stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            requeue_abandoned(queue)
            while not _is_needed(queue):
                if stopping.wait(CHECK_SECONDS):
                    return
            _run_worker(queue, stopping)
        except DatabaseError:
            logger.exception("Waiting for the database before starting a worker")
            stopping.wait(5)
        finally:
            connection.close()


def _is_needed(queue: Queue) -> bool:
    return queue == "quick" or Job.on_queue(queue).filter(status__in=UNFINISHED).exists()


def _run_worker(queue: Queue, stopping: threading.Event) -> None:
    # The pipe closes even if this process is killed, so the worker is never orphaned.
    # Its own session keeps Ctrl-C from reaching it first.
    command = [*WORKER_COMMAND, "--queue", queue]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as worker:
        try:
            while not stopping.wait(CHECK_SECONDS) and _is_needed(queue):
                if worker.poll() is not None:
                    logger.warning("A worker exited with status %s", worker.returncode)
                    return
        finally:
            worker.kill()
