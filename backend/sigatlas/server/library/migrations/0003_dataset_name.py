from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("library", "0002_sharing")]

    operations = [
        migrations.AddField(
            model_name="contrast",
            name="dataset_name",
            field=models.TextField(default="", help_text="Its owner sees this as the study."),
        ),
    ]
