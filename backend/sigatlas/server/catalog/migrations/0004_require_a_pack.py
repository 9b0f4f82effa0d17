from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("catalog", "0003_fill_packs_and_scorecards")]
    operations = [
        migrations.AlterField(
            model_name="organism",
            name="pack",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="organisms", to="catalog.pack"
            ),
        ),
    ]
