from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("web", "0010_evenings")]

    operations = [
        migrations.CreateModel(
            "SeatRequest",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("campaign", models.ForeignKey("web.campaign", models.CASCADE)),
                ("character", models.TextField()),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("number", models.IntegerField()),
                ("expires", models.BigIntegerField()),
                ("refused", models.BooleanField(default=False)),
            ],
        ),
    ]
