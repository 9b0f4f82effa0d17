"""Runs any kind of job. A kind, named in `settings.JOB_KINDS`, supplies only its work."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import close_old_connections
from django.utils.module_loading import import_string

from sigatlas.core.errors import InputError
from sigatlas.core.progress import Progress
from sigatlas.server import storage
from sigatlas.server.jobs.lifecycle import Attempt, JobWithdrawnError
from sigatlas.server.jobs.models import Job
from sigatlas.server.jobs.outcomes import Outcome, Publish, Split
from sigatlas.server.jobs.queue import RUN_JOB, app

Work = Callable[[Job, Progress], Outcome]

logger = logging.getLogger(__name__)


def import_quick_work() -> None:
    """Spare a worker's first job the wait for the numerical libraries."""
    for kind, path in settings.JOB_KINDS.items():
        if kind not in settings.LONG_JOB_KINDS:
            import_string(path)


def run(job_id: str) -> None:
    attempt = Attempt.claim(job_id)
    if attempt is None:
        return
    try:
        work: Work = import_string(settings.JOB_KINDS[attempt.job.kind])
        outcome = work(attempt.job, attempt.report)
        if isinstance(outcome, Split):
            attempt.split(outcome)
        elif isinstance(outcome, Publish):
            attempt.publish(outcome)
        else:
            attempt.finish(storage.save("results", outcome).name)
    except JobWithdrawnError:
        pass
    except InputError as error:
        attempt.fail(str(error))
    except Exception:
        if not Job.objects.filter(id=job_id).exists():
            return  # It was deleted, and what it needed with it.
        logger.exception("Job %s failed", job_id)
        attempt.fail("SigAtlas ran into an unexpected error. The server's log has the details.")


@app.task(name=RUN_JOB)
def run_job(job_id: str) -> None:
    try:
        run(job_id)
    finally:
        close_old_connections()
