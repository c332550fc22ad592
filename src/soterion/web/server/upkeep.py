"""Periodic upkeep: renewing the host's link each hour, and freeing unreachable blobs each day."""

import logging
from contextlib import suppress
from itertools import count
from time import sleep

from django.db import DatabaseError, connection
from django.http import Http404

from soterion.errors import Unavailable
from soterion.web.auth import tokens
from soterion.web.models import ARRIVING, Campaign
from soterion.web.server import unreachable
from soterion.web.storage.errors import describe_storage_error


def _free_blobs() -> None:
    for table in Campaign.objects.exclude(standing=ARRIVING).values_list("pk", flat=True):
        # The list of tables reports a damaged one, and a table may be erased meanwhile.
        with suppress(Unavailable, LookupError, ValueError, Http404, Campaign.DoesNotExist):
            unreachable.free(table)


def on_schedule(host_key: str) -> None:
    for hour in count():
        try:
            tokens.renew_host_key(host_key)
            if hour % 24 == 0:
                _free_blobs()
        except DatabaseError as error:
            logging.getLogger("soterion").error("%s", describe_storage_error(error))
        connection.close()
        sleep(3600)
