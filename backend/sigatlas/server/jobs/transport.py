"""A kombu transport over a database table, so that one machine needs no broker."""

from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads

from sigatlas.server.jobs.models import Message


class Channel(virtual.Channel):
    def _put(self, queue: str, message: Any, **options: Any) -> None:
        Message.objects.create(queue=queue, payload=dumps(message))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        message = Message.objects.filter(queue=queue).order_by("id").first()
        # Of several workers that see a message, the one whose delete counts has it.
        if message is None or not message.delete()[0]:
            raise Empty
        return loads(message.payload)

    def _size(self, queue: str) -> int:
        return Message.objects.filter(queue=queue).count()

    def _purge(self, queue: str) -> int:
        return Message.objects.filter(queue=queue).delete()[0]


class Transport(virtual.Transport):
    Channel = Channel
    polling_interval = 0.05
    driver_type = driver_name = "database"
