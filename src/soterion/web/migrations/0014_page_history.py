"""Pages get a history, and their players' text is made again, since more kinds of part are now hidden."""

import secrets
from typing import Any

from django.db import migrations, models

from soterion.formats.text.markdown import find_picture_ids
from soterion.formats.text.page_columns import derive_columns


def refresh_pages(apps: Any, _: object) -> None:
    pages, versions = (apps.get_model("web", name).objects for name in ("JournalPage", "PageVersion"))
    for pk in list(pages.values_list("pk", flat=True)):
        page = pages.get(pk=pk)
        columns = derive_columns("" if page.key == "party" else page.title, page.text)
        pictures = " ".join(sorted(find_picture_ids(columns["open_text"]).intersection(page.open_pictures.split())))
        pages.filter(pk=pk).update(open_pictures=pictures, **columns)
        if page.text:
            first = {"writer": page.author, "title": page.title, "text": page.text, "open_pictures": pictures}
            versions.create(page=page, key=secrets.token_hex(8), open=bool(columns["open_text"]), **first)


class Migration(migrations.Migration):
    dependencies = [("web", "0013_doubled_characters")]

    operations = [
        migrations.CreateModel(
            "PageVersion",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("page", models.ForeignKey("web.journalpage", models.CASCADE, db_index=False)),
                ("key", models.CharField(max_length=32)),
                ("writer", models.CharField(max_length=32)),
                ("time", models.BigIntegerField(null=True)),
                ("open", models.BooleanField()),
                ("wiped", models.BooleanField(default=False)),
                ("open_pictures", models.TextField()),
                ("title", models.TextField()),
                ("text", models.TextField()),
            ],
            options={"constraints": [models.UniqueConstraint(fields=["page", "key"], name="one_page_version")]},
        ),
        migrations.RunPython(refresh_pages),
    ]
