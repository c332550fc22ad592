import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("web", "0002_format_2"),)

    operations = (
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("request", models.CharField(blank=True, max_length=64)),
                ("reply", models.TextField(default="")),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
    )
