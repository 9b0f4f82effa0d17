"""The Celery application. A message carries a job's id and nothing else."""

import uuid

from celery import Celery
from django.conf import settings

RUN_JOB = "sigatlas.run_job"

app = Celery("sigatlas", include=["sigatlas.server.jobs.runner"], fixups=[])
app.conf.update(
    broker_url=settings.BROKER_URL or "database://localhost",
    broker_connection_retry_on_startup=True,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
)
if settings.BROKER_URL:
    # A worker takes only what it can start, which leaves the rest to the others.
    app.conf.update(task_acks_late=True, worker_prefetch_multiplier=1)
else:
    app.conf.update(
        broker_transport="sigatlas.server.jobs.transport:Transport",
        # With a prefetch limit, a polling worker idles for up to two seconds between batches.
        worker_prefetch_multiplier=0,
    )


def send(job_id: uuid.UUID, kind: str) -> None:
    queue = "long" if kind in settings.LONG_JOB_KINDS else "quick"
    app.send_task(RUN_JOB, args=[str(job_id)], queue=queue, ignore_result=True)
