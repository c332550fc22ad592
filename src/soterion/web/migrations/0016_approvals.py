"""Players ask the Narrator for new characters and for levels."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("web", "0015_expiry")]

    operations = [
        migrations.AddField("seatrequest", "ready_made", models.TextField(default="", db_default="")),
        migrations.AddField("seatrequest", "draft", models.ForeignKey("web.halfmade", models.CASCADE, null=True)),
        migrations.AddField("seatrequest", "summary", models.TextField(default="", db_default="")),
        migrations.CreateModel(
            "LevelRequest",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("campaign", models.ForeignKey("web.campaign", models.CASCADE)),
                ("character", models.TextField()),
                ("level", models.IntegerField()),
                ("form", models.TextField()),
                ("summary", models.TextField()),
                ("state", models.CharField(max_length=16, default="waiting")),
            ],
        ),
    ]
