"""A pack's content is stored under its hash, and a table's state says which packs it uses."""

import json
from contextlib import suppress
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from soterion.formats.stored.packs import hash_text, upgrade_packs
from soterion.formats.stored.tables import dump_compact_json
from soterion.rules.schema.rulings import Rulings

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


def packs_into_states(apps: Any, schema_editor: Any) -> None:
    """A damaged table stays damaged, loses nothing more, and does not stop the others."""
    campaigns, copies = (apps.get_model("web", name).objects for name in ("Campaign", "PackCopy"))
    for campaign in campaigns.exclude(packs="[]"):
        start = Rulings()
        with suppress(*_DAMAGE):
            start = Rulings.model_validate(json.loads(campaign.start).get("rulings", {}))
        try:
            contents = json.loads(campaign.packs)
            texts, packs = set(map(dump_compact_json, contents)), upgrade_packs(contents, start).stored()
        except _DAMAGE:
            texts, packs = {campaign.packs}, {"used": [{"name": "damaged", "digest": hash_text(campaign.packs)}]}
        for text in texts:
            copies.create(campaign=campaign, digest=hash_text(text), content=text)
        for part in ("start", "state"):
            with suppress(*_DAMAGE):
                fields = json.loads(getattr(campaign, part)) | {"packs": packs}
                campaigns.filter(pk=campaign.pk).update(**{part: dump_compact_json(fields)})


class Migration(migrations.Migration):
    dependencies = (("web", "0003_receipts"),)

    operations = (
        migrations.CreateModel(
            name="PackCopy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64)),
                ("content", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="web.campaign"),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("campaign", "digest"), name="one_copy")]},
        ),
        migrations.RunPython(packs_into_states),
    )
