from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("web", "0007_ping")]

    operations = [
        migrations.AddField("logentry", "redoes", models.IntegerField(null=True)),
        migrations.AddField("logentry", "struck", models.BooleanField(default=False, db_default=False)),
        migrations.AddField("logentry", "struck_openly", models.BooleanField(default=False, db_default=False)),
        migrations.AddField("logentry", "time", models.BigIntegerField(null=True)),
    ]
