from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("web", "0009_journal")]

    operations = [
        migrations.AddField("campaign", "room", models.CharField(max_length=32, default="", db_default="")),
        migrations.AddField("campaign", "deleted", models.BigIntegerField(null=True)),
        migrations.AddField("receipt", "table", models.TextField(default="", db_default="")),
        migrations.AddField("logentry", "kind", models.CharField(max_length=16, null=True)),
        migrations.AddIndex(
            "logentry",
            models.Index(fields=["campaign", "kind", "number"], condition=models.Q(kind__isnull=False), name="by_kind"),
        ),
    ]
