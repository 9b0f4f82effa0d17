"""The Django project: one app a subject, each a thin layer over `sigatlas.core`."""
