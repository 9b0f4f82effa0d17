from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("packs", "0002_sharing"),)

    operations = (migrations.AddField("install", "report", models.JSONField(default=list)),)
