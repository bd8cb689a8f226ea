"""The `interview_tell` tool, for every host."""

from interview.client import alerts
from interview.system import settings


def tell(text: object, title: object, asker: str | None) -> str:
    """Put a message in the inbox, and say so to the model. Raises `InterviewError`."""
    chosen = settings.load()
    alerts.tell(alerts.new_message(text, chosen, title=title, asker=asker), chosen)
    return "It is in the person's inbox. No reply will come."
