"""What a host needs to give the assistant a model of its own."""

from interview.assistant.calls import Calls, Message
from interview.assistant.model import Depth, Failure
from interview.model.draft import Turn

__all__ = ["Calls", "Depth", "Failure", "Message", "Turn"]
