import hashlib
import secrets
import uuid
from typing import Any, ClassVar, Self

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils import timezone


class Role(models.TextChoices):
    """Each may do all that the one before it may."""

    VISITOR = "visitor"
    MEMBER = "member"
    CURATOR = "curator"
    ADMINISTRATOR = "administrator"


class Users(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def create_superuser(self, username: str, password: str) -> "User":
        user = User(username=username, role=Role.ADMINISTRATOR)
        user.set_password(password)
        user.save()
        return user

    def administrators(self) -> models.QuerySet["User"]:
        return self.filter(role=Role.ADMINISTRATOR, is_active=True)


class User(AbstractBaseUser):
    USERNAME_FIELD = "username"

    username = models.CharField(
        max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    role = models.CharField(
        max_length=20,
        choices=Role.choices[1:],
        default=Role.MEMBER,
        help_text="Curators also edit public tags and names. Administrators also install packs.",
    )
    is_active = models.BooleanField(
        "active", default=True, help_text="Clear this to close the account. Its work is kept."
    )
    objects: ClassVar[Users] = Users()

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(
                Lower("username"),
                name="one_user_a_name",
                violation_error_message="The name is taken.",
            ),
        )

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        if User.objects.filter(pk=self.pk).exclude(is_active=self.is_active).exists():
            self._end_sign_ins()
        super().save(*args, **kwargs)
        if self.is_staff:
            # What was done before there were accounts goes to the first administrator.
            Sharing.objects.filter(owner=None, visitor="").update(owner=self)

    def _end_sign_ins(self) -> None:
        self.tokens.all().delete()
        for session in Session.objects.all():
            if session.get_decoded().get(SESSION_KEY) == str(self.pk):
                session.delete()

    @property
    def is_staff(self) -> bool:
        return self.role == Role.ADMINISTRATOR

    def has_perm(self, permission: str, item: object = None) -> bool:
        return self.is_staff

    def has_module_perms(self, app: str) -> bool:
        return self.is_staff


class Token(models.Model):
    """A password for scripts. Only its hash is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    sha256 = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ("-created_at", "id")

    @classmethod
    def issue(cls, user: User, name: str) -> tuple[Self, str]:
        secret = secrets.token_urlsafe()
        return cls.objects.create(user=user, name=name, sha256=_hashed(secret)), secret

    @classmethod
    def user_of(cls, secret: str) -> User | None:
        return User.objects.filter(tokens__sha256=_hashed(secret), is_active=True).first()


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Sharing(models.Model):
    """Whose a piece of work is, and who else may see it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    visitor = models.CharField(max_length=50, default="", db_index=True)
    with_lab = models.BooleanField(default=False)
    link = models.CharField(max_length=50, null=True, unique=True)


class Source(models.Model):
    """Someone else's work that a piece of work was made from, directly or not."""

    work = models.ForeignKey(Sharing, models.CASCADE, related_name="sources")
    source = models.ForeignKey(Sharing, models.PROTECT, related_name="uses")
    link = models.CharField(max_length=50, default="", help_text="If it was the only way in.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["work", "source", "link"], name="one_source_once"),
        )

    @classmethod
    def revoked(cls) -> models.QuerySet[Self]:
        """Those whose link no longer works."""
        working = Sharing.objects.exclude(link=None).values("link")
        return cls.objects.exclude(link="").exclude(link__in=working)


class Shareable(models.Model):
    """Base for what users make. `privacy.visible` finds the rows that someone may see."""

    sharing = models.ForeignKey(Sharing, models.PROTECT, null=True, editable=False)

    class Meta:
        abstract = True

    @classmethod
    def also_visible(cls) -> models.Q:
        """The rows that the current viewer sees whatever their own sharing says."""
        return models.Q(pk__in=[])
