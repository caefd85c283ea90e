import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Classroom",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=80)),
                ("code", models.CharField(max_length=16, unique=True)),
                ("plan", models.JSONField()),
                ("closed", models.BooleanField(default=False)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "teacher",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="classrooms",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pupil",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("nickname", models.CharField(max_length=30)),
                ("folded_name", models.TextField()),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("may_move", models.BooleanField(default=False)),
                ("activity", models.PositiveSmallIntegerField(default=1)),
                ("active", models.DateTimeField(default=django.utils.timezone.now)),
                ("classroom", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="classroom.classroom")),
            ],
        ),
        migrations.CreateModel(
            name="Work",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("activity", models.PositiveSmallIntegerField()),
                ("progress", models.JSONField(default=dict)),
                ("faults", models.JSONField(default=list)),
                (
                    "pupil",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="classroom.pupil"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="pupil",
            constraint=models.UniqueConstraint(fields=("classroom", "folded_name"), name="one_nickname_a_class"),
        ),
        migrations.AddConstraint(
            model_name="work",
            constraint=models.UniqueConstraint(fields=("pupil", "activity"), name="one_work_an_activity"),
        ),
    ]
