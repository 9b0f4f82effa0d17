from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("library", "0004_keep_dataset_names_private")]

    operations = [
        migrations.AddField(
            model_name="contrast",
            name="reading",
            field=models.TextField(
                default="", help_text="How its table was read, if it was imported."
            ),
        ),
    ]
