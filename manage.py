#!/usr/bin/env python
"""Django's command line for SigAtlas."""

import sys

from django.core.management import execute_from_command_line

from sigatlas.server.startup import set_up_django

if __name__ == "__main__":
    set_up_django()
    execute_from_command_line(sys.argv)
