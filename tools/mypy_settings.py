"""The Django settings that django-stubs' mypy plugin loads. The real ones need a data folder."""

from pathlib import Path

INSTALLED_APPS = ["soterion.web"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA = Path()
SITE = ""
