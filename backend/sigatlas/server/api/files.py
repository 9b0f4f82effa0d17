"""Responses that a browser saves as a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

TSV = "text/tab-separated-values"


def attachment(text: str, filename: str, media_type: str = TSV) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename) or ""
    return HttpResponse(
        text, f"{media_type}; charset=utf-8", headers={"Content-Disposition": disposition}
    )
