"""What an interview starts from."""

from msgspec import Struct

from interview.model.draft import Draft
from interview.model.form import Form
from interview.runtime.caller import Caller
from interview.runtime.channel import Channel
from interview.store.interviews import InterviewStore, Record
from interview.store.queue import Queue
from interview.system.settings import Settings


class Setup(Struct, frozen=True):
    """What an interview is made of. All of it is there before the event loop is."""

    store: InterviewStore
    record: Record
    form: Form
    draft: Draft
    settings: Settings
    caller: Caller
    queue: Queue
    channel: Channel
    resumed: bool
    """Its draft is the one in its store."""
