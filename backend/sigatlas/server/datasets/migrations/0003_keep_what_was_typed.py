from django.db import migrations, models

from sigatlas.server.columns import OrderedJSON


class Migration(migrations.Migration):
    dependencies = [("datasets", "0002_sharing")]

    operations = [
        migrations.AddField(
            "dataset",
            "outgoing_edits",
            OrderedJSON(default=dict, help_text="Those that go once a new sheet is read."),
        ),
        migrations.AddField(
            "reading",
            "sample_names",
            models.JSONField(default=list, help_text="Left out or not, as last read."),
        ),
    ]
