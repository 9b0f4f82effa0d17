"""SigAtlas for notebooks and scripts. Names load on first use, and never load Django or Celery."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
