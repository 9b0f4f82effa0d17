"""Preparing a process to be a server or a worker."""

import ctypes
import os
import platform
import threading
import time

import django

_M_ARENA_MAX = -8
_SECONDS_BETWEEN_TRIMS = 2


def set_up_django() -> None:
    # Not a default: the variable may be left over from another Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "sigatlas.server.settings"
    django.setup()


def keep_heap_small() -> None:
    """Left alone, glibc gives each thread a heap, and each keeps the largest matrix it has seen."""
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_ARENA_MAX, 1)

    def trim() -> None:
        while True:
            time.sleep(_SECONDS_BETWEEN_TRIMS)
            libc.malloc_trim(0)

    threading.Thread(target=trim, daemon=True).start()
