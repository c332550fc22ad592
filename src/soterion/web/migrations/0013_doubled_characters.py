"""Repairs the tables in which a correction doubled characters."""

import json
from contextlib import suppress
from typing import Any

from django.db import migrations

from soterion.documents import FORMAT
from soterion.formats.stored.doubled_characters import LogRepair
from soterion.formats.stored.tables import dump_compact_json, dump_events, dump_table, read_events, read_table


def repair_tables(apps: Any, schema_editor: Any) -> None:
    """A table that is damaged in another way is left as it is, and does not stop the others."""
    campaigns, log = (apps.get_model("web", name).objects for name in ("Campaign", "LogEntry"))
    suspects = log.filter(kind="amend", events__contains='"before":null').values_list("campaign_id", flat=True)
    for campaign in campaigns.filter(pk__in=set(suspects)):
        rows = log.filter(campaign=campaign).order_by("number").values_list("pk", "events", "format")
        with suppress(ValueError, LookupError, TypeError):
            repair, rewritten = LogRepair(read_table(json.loads(campaign.start), campaign.start_format)), {}
            for key, text, version in rows.iterator():
                events = repair.repair(read_events(json.loads(text), version))
                if repair.needed:
                    rewritten[key] = dump_compact_json(dump_events(events))
            for key, text in rewritten.items():
                log.filter(pk=key).update(events=text, format=FORMAT)
            if rewritten:
                campaigns.filter(pk=campaign.pk).update(
                    state=dump_compact_json(dump_table(repair.table)), format=FORMAT
                )


class Migration(migrations.Migration):
    dependencies = (("web", "0012_format_3"),)

    operations = (migrations.RunPython(repair_tables),)
