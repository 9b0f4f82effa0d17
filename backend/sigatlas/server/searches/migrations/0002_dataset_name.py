from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("searches", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="search",
            name="dataset_name",
            field=models.TextField(default="", help_text="Its owner sees this as the study."),
        ),
    ]
