from django.db import migrations

from sigatlas.server.columns import OrderedJSON


class Migration(migrations.Migration):
    dependencies = [("datasets", "0006_readings_without_a_model")]

    operations = [
        migrations.AddField(
            model_name="reading",
            name="table_reading",
            field=OrderedJSON(help_text="How a result table was read.", null=True),
        ),
        migrations.AddField(
            model_name="reading",
            name="question",
            field=OrderedJSON(help_text="What the user must choose before it can be.", null=True),
        ),
    ]
