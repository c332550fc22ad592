from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("web", "0005_no_packs_column"),)

    operations = (
        migrations.CreateModel(
            name="Blob",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64)),
                ("content", models.BinaryField()),
                ("campaign", models.ForeignKey(on_delete=models.CASCADE, to="web.campaign")),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("digest", "campaign"), name="one_blob")]},
        ),
    )
