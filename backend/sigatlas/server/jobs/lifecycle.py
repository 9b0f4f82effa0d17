"""Every change of a job's state. Each is one conditional update, so racing callers agree."""

import logging
import time
import uuid
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
from django.db import transaction
from django.db.models import Avg, Count, F, Q, QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError
from rest_framework.exceptions import APIException

from sigatlas.server import storage
from sigatlas.server.jobs import queue
from sigatlas.server.jobs.models import Job, Queue
from sigatlas.server.jobs.outcomes import Publish, Split
from sigatlas.version import __version__

MAX_ATTEMPTS = 3
SECONDS_BETWEEN_REPORTS = 0.3
SHARE_OF_PARTS = 0.95

logger = logging.getLogger(__name__)
Status = Job.Status
UNFINISHED = [Status.QUEUED, Status.RUNNING]


class NoResultError(APIException):
    status_code = 409


class JobWithdrawnError(Exception):
    """The job was cancelled, deleted or handed to another worker while it ran."""


def submit(kind: str, *, parent: Job | None = None) -> Job:
    """Record a job. It is sent to the workers when the current transaction commits."""
    job = Job.objects.create(kind=kind, parent=parent)
    transaction.on_commit(partial(_dispatch, job.id, kind))
    return job


def cancel(job: Job) -> None:
    """Stop a job that has not ended. Running work notices at its next progress report."""
    _end_family(job, Status.CANCELLED)
    job.refresh_from_db()


@transaction.atomic
def resume(job: Job) -> None:
    """Queue a failed or cancelled job again."""
    _queue(Job.objects.filter(id=job.id, status__in=[Status.FAILED, Status.CANCELLED]))
    job.refresh_from_db()


@transaction.atomic
def delete(jobs: QuerySet[Job]) -> None:
    """Their parts go too, and the jobs that build on them."""
    ids = jobs.values("id")
    family = Job.objects.filter(Q(id__in=ids) | Q(parent__in=ids) | Q(whole__in=ids))
    for name in family.select_for_update().values_list("result_file", flat=True):
        if name:
            transaction.on_commit(partial(storage.delete, name))
    jobs.delete()


def result(job: Job) -> dict[str, pd.DataFrame]:
    if job.status != Status.DONE:
        raise NoResultError(f"There is no result, because the status is {job.status}.")
    return storage.load(job.result_file)


def requeue_abandoned(which: Queue) -> None:
    """After a queue's worker has died, send again what it held, unless that keeps killing it."""
    running = Job.on_queue(which).filter(status=Status.RUNNING, is_split=False)
    error = f"The worker stopped {MAX_ATTEMPTS} times during this job. It may lack memory."
    for job in running.filter(interruptions__gte=MAX_ATTEMPTS - 1):
        _end_family(job, Status.FAILED, error=error)
    running.update(status=Status.QUEUED, progress=0, stage="", interruptions=F("interruptions") + 1)
    waiting = Job.on_queue(which).filter(status=Status.QUEUED).order_by("created_at")
    for job_id, kind in waiting.values_list("id", "kind"):
        _dispatch(job_id, kind)


@dataclass
class Attempt:
    """One worker's hold on a job. Its updates count only while the job is still its own."""

    job: Job
    _last_stage: str | None = None
    _last_report: float = 0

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
        now = time.monotonic()
        if stage == self._last_stage and now - self._last_report < SECONDS_BETWEEN_REPORTS:
            return
        self._last_stage, self._last_report = stage, now
        if not self._held.update(progress=share, stage=stage):
            raise JobWithdrawnError
        if self.job.whole_id:
            _sum_up_parts(self.job.whole_id)

    @transaction.atomic
    def finish(self, result_file: str) -> None:
        _lock_whole(self.job)
        if not _end(self._held, Status.DONE, progress=1, result_file=result_file):
            storage.delete(result_file)
        elif self.job.whole_id:
            _sum_up_parts(self.job.whole_id)
        else:
            delete(self.job.parts.all())

    @transaction.atomic
    def publish(self, outcome: Publish) -> None:
        if _end(self._held, Status.DONE, progress=1):
            delete(self.job.parts.all())
            outcome.write()

    @transaction.atomic
    def split(self, outcome: Split) -> None:
        if not self._held.update(is_split=True):
            return
        for part in range(outcome.count):
            Job.objects.get_or_create(kind=outcome.kind, whole=self.job, part=part)
        _queue(self.job.parts.exclude(status=Status.DONE))
        _sum_up_parts(self.job.id)

    @transaction.atomic
    def fail(self, error: str) -> None:
        _lock_whole(self.job)
        if self._held.exists():
            _end_family(self.job, Status.FAILED, error=error)

    @property
    def _held(self) -> QuerySet[Job]:
        return Job.objects.filter(id=self.job.id, status=Status.RUNNING, attempts=self.job.attempts)


def _lock_whole(job: Job) -> None:
    """So that of two parts that end together, the second sees that the first has."""
    Job.objects.select_for_update().filter(id=job.whole_id or job.id).first()


def _sum_up_parts(whole_id: uuid.UUID) -> None:
    whole = Job.objects.filter(id=whole_id, status=Status.RUNNING, is_split=True)
    parts = Job.objects.filter(whole=whole_id).aggregate(
        share=Avg("progress", default=0),
        all=Count("id"),
        done=Count("id", filter=Q(status=Status.DONE)),
    )
    if parts["done"] == parts["all"]:
        _queue(whole, progress=SHARE_OF_PARTS)
    else:
        stage = f"{parts['done']} of {parts['all']} parts are done"
        whole.update(progress=SHARE_OF_PARTS * parts["share"], stage=stage)


def _queue(jobs: QuerySet[Job], progress: float = 0) -> None:
    chosen = list(jobs.order_by("part").values_list("id", "kind"))
    fresh = {"is_split": False, "interruptions": 0, "stage": "", "error": "", "finished_at": None}
    jobs.update(status=Status.QUEUED, progress=progress, **fresh)
    for job_id, kind in chosen:
        transaction.on_commit(partial(_dispatch, job_id, kind))


def _dispatch(job_id: uuid.UUID, kind: str) -> None:
    try:
        queue.send(job_id, kind)
    except OperationalError:
        logger.exception("Job %s could not be queued", job_id)
        error = "The job queue could not be reached. Check SIGATLAS_BROKER_URL and try again."
        for job in Job.objects.filter(id=job_id, status=Status.QUEUED):
            _end_family(job, Status.FAILED, error=error)


@transaction.atomic
def _end_family(job: Job, status: Job.Status, **fields: Any) -> None:
    """A whole and its unfinished parts end together."""
    whole = job.whole_id or job.id
    _end(Job.objects.filter(id=whole, status__in=UNFINISHED), status, **fields)
    _end(Job.objects.filter(whole=whole, status__in=UNFINISHED), status, **fields)


def _end(jobs: QuerySet[Job], status: Job.Status, **fields: Any) -> int:
    return jobs.update(status=status, stage="", finished_at=timezone.now(), **fields)
