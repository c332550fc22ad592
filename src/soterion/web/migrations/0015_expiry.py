"""The host's links run out, and a blob says when it was stored."""

from time import time
from typing import Any

from django.db import migrations, models


def end_host_links_in_30_days(apps: Any, schema_editor: Any) -> None:
    apps.get_model("web", "Key").objects.filter(campaign=None).update(expires=int(time()) + 30 * 24 * 3600)


class Migration(migrations.Migration):
    dependencies = (("web", "0014_page_history"),)

    operations = (
        migrations.AddField("blob", "stored", models.BigIntegerField(null=True)),
        migrations.AddField("key", "expires", models.BigIntegerField(null=True)),
        migrations.RunPython(end_host_links_in_30_days),
    )
