from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("datasets", "0005_take_the_models_organism")]

    operations = [migrations.RemoveField("reading", "mlmodel")]
