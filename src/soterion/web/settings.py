"""Django's settings, read from the environment that `server.data_folder` and `server.run` set up."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from soterion import limits
from soterion.web import static_files

WEB = Path(__file__).parent
DATA = Path(os.environ["SOTERION_DATA"])
SECRET_KEY = (DATA / "secret").read_text("latin-1")

# Players reach a laptop by whatever address it has tonight. Every page needs a token, so the host name guards nothing.
ALLOWED_HOSTS = ["*"]
INSTALLED_APPS = ["soterion.web", "django_cotton", "ninja"]
SITE = os.environ.get("SOTERION_URL", "")
ROOT_URLCONF = "soterion.web.urls"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "soterion.web.server.middleware.ResponseMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware" if SITE else "soterion.web.server.middleware.TunnelCsrfMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A feature's template is named by its path, such as "maps/templates/page.html". Components are found by name.
        "DIRS": [WEB, WEB / "templates", *sorted(WEB.glob("*/templates"))],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "soterion.web.templatetags.formatting",
                "soterion.web.templatetags.header",
                "soterion.web.templatetags.markup",
            ]
        },
    }
]
COTTON_DIR = "components"
COTTON_ISOLATE_BY_DEFAULT = True  # a component sees only its attributes
STATIC_URL = static_files.STATIC_URL
DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA / "soterion.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                "PRAGMA fullfsync=ON;"  # without it, macOS leaves a commit in the drive's cache
                "PRAGMA secure_delete=ON;"  # deleted rows are overwritten, even if `database_file.rewrite` never runs
                # In KiB, and small, since each thread has its own cache and any other thread's write empties it.
                "PRAGMA cache_size=-256"
            ),
        },
    }
}
if os.environ.get("DATABASE_URL"):
    import dj_database_url

    DATABASES["default"] = dict(dj_database_url.config(conn_max_age=None, conn_health_checks=True))
    DATABASES["default"]["OPTIONS"] = {"connect_timeout": 10} | DATABASES["default"].get("OPTIONS", {})
if SITE:
    ALLOWED_HOSTS = [urlsplit(SITE).hostname or ""]
    CSRF_TRUSTED_ORIGINS = [SITE]
    CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    # The proxy may be at any address. A caller who sends this falsely only forgoes their own redirect.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # Subdomains and the browsers' preload lists are for the domain's owner to decide on, in the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
FILE_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES  # so that only an import or a large picture needs the disk
DATA_UPLOAD_MAX_NUMBER_FIELDS = limits.FORM_FIELDS
CSRF_FAILURE_VIEW = "soterion.web.errors.stale_form"
CSRF_COOKIE_NAME = "soterion-csrf"
USE_I18N = False
NUMBER_GROUPING = 3
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"terminal": {"class": "logging.StreamHandler"}},
    "loggers": {
        "django": {"handlers": ["terminal"], "level": "ERROR"},
        "django.security": {"level": "CRITICAL"},  # a visitor's bad request is answered, and not logged
        "soterion": {"handlers": ["terminal"]},
    },
}
