"""Models that users add: trained here, or imported."""
