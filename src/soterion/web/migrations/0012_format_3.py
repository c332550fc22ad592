"""New rows are in format 3. Old rows keep their own numbers, and are upgraded as they are read."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("web", "0011_seat_requests")]

    # The defaults are Python's, not the database's, so no table need be copied.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("campaign", "format", models.IntegerField(default=3)),
                migrations.AlterField("campaign", "start_format", models.IntegerField(default=3)),
                migrations.AlterField("logentry", "format", models.IntegerField(default=3)),
            ]
        )
    ]
