import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import lifecomb.web.gallery.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Colony",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(default=lifecomb.web.gallery.models.new_code, max_length=16, unique=True)),
                ("title", models.CharField(max_length=80, verbose_name="Title")),
                ("description", models.TextField(blank=True, verbose_name="Description")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, verbose_name="Saved")),
                ("hidden", models.BooleanField(default=False, verbose_name="Hidden")),
                ("rule", models.TextField(verbose_name="Rule")),
                ("notation", models.CharField(max_length=500)),
                ("lattice", models.CharField(max_length=10)),
                ("population", models.BigIntegerField()),
                ("known_as", models.CharField(blank=True, max_length=100)),
                ("revision", models.PositiveIntegerField(default=1)),
                ("likes", models.PositiveIntegerField(default=0, verbose_name="Likes")),
                (
                    "standing",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.db.models.expressions.CombinedExpression(
                            django.db.models.expressions.CombinedExpression(
                                models.F("likes"), "*", models.Value(68719476736)
                            ),
                            "+",
                            models.F("id"),
                        ),
                        output_field=models.BigIntegerField(),
                    ),
                ),
                ("fate", models.CharField(blank=True, max_length=20)),
                ("findings", models.JSONField(default=dict)),
                ("fate_tries", models.PositiveSmallIntegerField(default=0)),
                ("fate_due", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("is_remix", models.BooleanField(default=False)),
                ("original_title", models.CharField(blank=True, max_length=80)),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="colonies",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="Author",
                    ),
                ),
                (
                    "original",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="remixes",
                        to="gallery.colony",
                    ),
                ),
                (
                    "original_author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "colony",
                "verbose_name_plural": "colonies",
            },
        ),
        migrations.CreateModel(
            name="Drawing",
            fields=[
                (
                    "colony",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="gallery.colony",
                    ),
                ),
                ("rle", models.TextField()),
                ("thumbnail", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Like",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("colony", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="gallery.colony")),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reason", models.TextField(verbose_name="Reason")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, verbose_name="Date")),
                (
                    "colony",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="gallery.colony", verbose_name="colony"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="Reported by",
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
            },
        ),
        migrations.CreateModel(
            name="Word",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.BinaryField()),
                (
                    "colony",
                    models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="gallery.colony"),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["standing"], name="by_standing"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["author", "id"], name="by_author_id"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["author", "standing"], name="by_author_standing"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["lattice", "id"], name="by_lattice_id"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["lattice", "standing"], name="by_lattice_standing"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["notation", "id"], name="by_notation_id"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["notation", "standing"], name="by_notation_standing"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["fate", "id"], name="by_fate_id"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["fate", "standing"], name="by_fate_standing"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["lattice", "fate", "id"], name="by_lattice_fate_id"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["lattice", "fate", "standing"], name="by_lattice_fate_standing"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["notation", "fate", "id"], name="by_notation_fate_id"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(fields=["notation", "fate", "standing"], name="by_notation_fate_standing"),
        ),
        migrations.AddIndex(
            model_name="colony",
            index=models.Index(
                condition=models.Q(("fate_due__isnull", False)), fields=["fate_tries", "id"], name="colony_fate_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="like",
            constraint=models.UniqueConstraint(fields=("user", "colony"), name="one_like_each"),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(fields=("user", "colony"), name="one_report_each"),
        ),
        migrations.AddIndex(
            model_name="word",
            index=models.Index(fields=["text", "colony"], name="word_then_colony"),
        ),
        migrations.AddIndex(
            model_name="word",
            index=models.Index(fields=["colony", "text"], name="colony_then_word"),
        ),
    ]
