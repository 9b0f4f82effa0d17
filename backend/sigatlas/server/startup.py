"""Preparing a process to be a server or a worker."""

import ctypes
import os
import platform

import django

_M_ARENA_MAX = -8


def set_up_django() -> None:
    # Not a default: the variable may be left over from another Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "sigatlas.server.settings"
    django.setup()


def share_one_heap() -> None:
    """glibc gives each thread its own heap, and each keeps the largest matrix that it has seen."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
