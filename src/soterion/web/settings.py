"""Django's settings, all drawn from the data folder that `server.open_folder` names."""

import os
from pathlib import Path

from soterion import limits

DATA = Path(os.environ["SOTERION_DATA"])
SECRET_KEY = (DATA / "secret").read_text("ascii")

# Players reach a laptop by whatever address it has tonight. Every page needs a token, so the host name guards nothing.
ALLOWED_HOSTS = ["*"]
INSTALLED_APPS = ["soterion.web"]
ROOT_URLCONF = "soterion.web.urls"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "soterion.web.guards.Guard",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"builtins": ["soterion.web.filters"]},
    }
]
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA / "soterion.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.FILE_BYTES
CSRF_COOKIE_NAME = "soterion-csrf"
USE_I18N = False
NUMBER_GROUPING = 3
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"terminal": {"class": "logging.StreamHandler"}},
    "loggers": {"django": {"handlers": ["terminal"], "level": "ERROR"}},
}
