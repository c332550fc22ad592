"""A step of its own, since PostgreSQL cannot alter a table in the transaction that wrote its rows."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = (("web", "0004_pack_copies"),)

    operations = (migrations.RemoveField("campaign", "packs"),)
