from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("searches", "0003_keep_descriptions")]

    operations = [
        migrations.AddField(
            model_name="search",
            name="reading",
            field=models.JSONField(help_text="How its table or list was read.", null=True),
        ),
    ]
