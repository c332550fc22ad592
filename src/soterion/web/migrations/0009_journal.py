import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("web", "0008_corrections"),
    ]

    operations = [
        migrations.CreateModel(
            name="JournalPage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=32)),
                ("author", models.CharField(max_length=32)),
                ("title", models.TextField()),
                ("deleted", models.BooleanField(default=False)),
                ("open_digest", models.CharField(default="", max_length=64)),
                ("open_pictures", models.TextField(default="")),
                ("open_words", models.TextField(default="")),
                ("words", models.TextField(default="")),
                ("open_links", models.TextField(default="{}")),
                ("links", models.TextField(default="{}")),
                ("open_text", models.TextField(default="")),
                ("text", models.TextField(default="")),
                (
                    "campaign",
                    models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="web.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogWords",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reader", models.CharField(max_length=32)),
                ("up_to", models.IntegerField()),
                ("lines", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="web.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PagePicture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=32)),
                ("author", models.CharField(max_length=32)),
                ("content", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="web.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Showing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seat", models.CharField(max_length=32)),
                ("time", models.BigIntegerField()),
                (
                    "page",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="web.journalpage"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="journalpage",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_page"),
        ),
        migrations.AddConstraint(
            model_name="logwords",
            constraint=models.UniqueConstraint(fields=("campaign", "reader", "up_to"), name="one_run"),
        ),
        migrations.AddConstraint(
            model_name="pagepicture",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_page_picture"),
        ),
        migrations.AddConstraint(
            model_name="showing",
            constraint=models.UniqueConstraint(fields=("page", "seat"), name="one_showing"),
        ),
    ]
