import uuid

from django.db import models


class Job(models.Model):
    """The record of one piece of background work. Only `jobs.lifecycle` changes its state."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=40)
    parent = models.ForeignKey(
        "self", models.CASCADE, null=True, help_text="The job whose result this one works on."
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    stage = models.TextField(default="", help_text="What a running job is doing.")
    error = models.TextField(default="", help_text="Why a job failed.")
    attempts = models.PositiveSmallIntegerField(default=0)
    result_file = models.TextField(default="")
    version = models.TextField(default="", help_text="The SigAtlas version that did the work.")
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-created_at", "id")


class JobRequest(models.Model):
    """Base for what a user asked a job to do. It shares the job's id."""

    job = models.OneToOneField(Job, models.CASCADE, primary_key=True)

    class Meta:
        abstract = True
        ordering = ("job",)


class Message(models.Model):
    """A Celery message waiting in the database, which is the queue when there is no Redis."""

    queue = models.CharField(max_length=200, db_index=True)
    payload = models.TextField()
