import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("name", models.TextField()),
                ("format", models.IntegerField(default=1)),
                ("state", models.TextField()),
                ("start", models.TextField()),
                ("packs", models.TextField(default="[]")),
                ("played", models.IntegerField(default=0)),
                ("shown", models.IntegerField(default=0)),
                ("pulse", models.IntegerField(default=0)),
                ("join_epoch", models.IntegerField(default=0)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("standing", models.CharField(default="open", max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name="HalfMade",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(blank=True, max_length=64)),
                ("form", models.TextField(default="")),
                ("allowed", models.TextField(default="")),
                ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="web.campaign")),
            ],
        ),
        migrations.CreateModel(
            name="Key",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("character", models.TextField(null=True)),
                ("seated", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, to="web.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.IntegerField()),
                ("shown", models.IntegerField(null=True)),
                ("format", models.IntegerField(default=1)),
                ("events", models.TextField()),
                ("sent_as", models.TextField(null=True)),
                ("undoable", models.IntegerField(default=0)),
                ("undoes", models.IntegerField(null=True)),
                ("undone", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="web.campaign"),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "number"), name="one_entry_a_number"),
                    models.UniqueConstraint(fields=("campaign", "shown"), name="one_entry_a_shown"),
                    models.UniqueConstraint(fields=("campaign", "sent_as"), name="one_entry_a_sent_as"),
                ],
            },
        ),
    ]
