"""Seats hold ids, and an entry may be for some seats only. States and entries are upgraded as they are read."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from soterion.formats.stored.upgrade import upgrade_seat, upgrade_sender


def ids_for_names(apps: Any, schema_editor: Any) -> None:
    for key in apps.get_model("web", "Key").objects.exclude(character=None):
        key.character = upgrade_seat(key.character)
        key.save(update_fields=["character"])
    entries = apps.get_model("web", "LogEntry").objects
    for pk, sent_as in list(entries.filter(sent_as__startswith='["').values_list("pk", "sent_as")):
        entries.filter(pk=pk).update(sent_as=upgrade_sender(sent_as))


class Migration(migrations.Migration):
    dependencies = [("web", "0001_initial")]

    operations = [
        migrations.AddField("campaign", "private", models.TextField(default="{}")),
        migrations.AddField("campaign", "start_format", models.IntegerField(default=1)),
        migrations.AlterField("campaign", "start_format", models.IntegerField(default=2)),
        migrations.AlterField("campaign", "format", models.IntegerField(default=2)),
        migrations.AlterField("logentry", "format", models.IntegerField(default=2)),
        migrations.CreateModel(
            name="PrivateEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seat", models.CharField(max_length=32)),
                ("number", models.IntegerField()),
                ("shown", models.IntegerField()),
                ("count", models.IntegerField()),
                (
                    "campaign",
                    models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="web.campaign"),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("campaign", "seat", "shown"), name="one_private_entry")]
            },
        ),
        migrations.RunPython(ids_for_names),
    ]
