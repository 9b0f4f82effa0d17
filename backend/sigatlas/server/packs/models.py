from django.db import models

from sigatlas.server.columns import Uploads
from sigatlas.server.jobs.models import JobRequest


class Install(JobRequest):
    """Installing a pack by its name, from its zip file, or from a new organism's files."""

    name = models.TextField(help_text="The pack's, or its zip file's until that has been read.")
    files = Uploads(default=list)
    organism = models.JSONField(null=True, help_text="What was said about a new organism.")
    report = models.JSONField(default=list)
