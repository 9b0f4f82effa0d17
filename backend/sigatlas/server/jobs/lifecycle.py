"""Every change of a job's state. Each is one conditional update, so racing callers agree."""

import logging
import uuid
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError
from rest_framework.exceptions import APIException

from sigatlas.server import storage
from sigatlas.server.jobs import queue
from sigatlas.server.jobs.models import Job
from sigatlas.version import __version__

MAX_ATTEMPTS = 3

logger = logging.getLogger(__name__)
Status = Job.Status


class NoResultError(APIException):
    status_code = 409


class JobWithdrawnError(Exception):
    """The job was cancelled, deleted or handed to another worker while it ran."""


def submit(kind: str, *, parent: Job | None = None) -> Job:
    """Record a job. It is sent to the workers when the current transaction commits."""
    job = Job.objects.create(kind=kind, parent=parent)
    transaction.on_commit(partial(_dispatch, job.id))
    return job


def cancel(job: Job) -> None:
    """Stop a job that has not ended. Running work notices at its next progress report."""
    unfinished = Job.objects.filter(id=job.id, status__in=[Status.QUEUED, Status.RUNNING])
    _end(unfinished, Status.CANCELLED)
    job.refresh_from_db()


@transaction.atomic
def delete(jobs: QuerySet[Job]) -> None:
    """The jobs that build on these go too."""
    family = Job.objects.filter(Q(id__in=jobs.values("id")) | Q(parent__in=jobs.values("id")))
    for name in family.select_for_update().values_list("result_file", flat=True):
        if name:
            transaction.on_commit(partial(storage.delete, name))
    jobs.delete()


def result(job: Job) -> dict[str, pd.DataFrame]:
    if job.status != Status.DONE:
        raise NoResultError(f"There is no result, because the status is {job.status}.")
    return storage.load(job.result_file)


def requeue_abandoned() -> None:
    """After the worker has died, send again what it held, unless that keeps killing it."""
    running = Job.objects.filter(status=Status.RUNNING)
    error = f"The worker stopped {MAX_ATTEMPTS} times during this job. It may lack memory."
    _end(running.filter(attempts__gte=MAX_ATTEMPTS), Status.FAILED, error=error)
    running.update(status=Status.QUEUED, progress=0, stage="")
    waiting = Job.objects.filter(status=Status.QUEUED).order_by("created_at")
    for job_id in waiting.values_list("id", flat=True):
        _dispatch(job_id)


@dataclass(frozen=True)
class Attempt:
    """One worker's hold on a job. Its updates count only while the job is still its own."""

    job: Job

    @classmethod
    @transaction.atomic
    def claim(cls, job_id: str) -> "Attempt | None":
        claimed = Job.objects.filter(id=job_id, status=Status.QUEUED).update(
            status=Status.RUNNING,
            attempts=F("attempts") + 1,
            started_at=timezone.now(),
            version=__version__,
        )
        return cls(Job.objects.get(id=job_id)) if claimed else None

    def report(self, share: float, stage: str) -> None:
        if not self._held.update(progress=share, stage=stage):
            raise JobWithdrawnError

    def finish(self, result_file: str) -> None:
        if not _end(self._held, Status.DONE, progress=1, result_file=result_file):
            storage.delete(result_file)

    def fail(self, error: str) -> None:
        _end(self._held, Status.FAILED, error=error)

    @property
    def _held(self) -> QuerySet[Job]:
        return Job.objects.filter(id=self.job.id, status=Status.RUNNING, attempts=self.job.attempts)


def _dispatch(job_id: uuid.UUID) -> None:
    try:
        queue.send(job_id)
    except OperationalError:
        logger.exception("Job %s could not be queued", job_id)
        error = "The job queue could not be reached. Check SIGATLAS_BROKER_URL and try again."
        _end(Job.objects.filter(id=job_id, status=Status.QUEUED), Status.FAILED, error=error)


def _end(jobs: QuerySet[Job], status: Job.Status, **fields: Any) -> int:
    return jobs.update(status=status, stage="", finished_at=timezone.now(), **fields)
