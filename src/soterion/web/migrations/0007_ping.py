from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("web", "0006_blobs"),)

    operations = (migrations.AddField("campaign", "ping", models.TextField(default="", db_default="")),)
