"""What the list holds."""

from interview.inbox.listing import Listing, Rows

from interview.api import hosting
from interview.system import settings
from tests.inbox.support import titled
from tests.support import Client


def test_one_that_is_taken_up_and_submitted_between_two_looks_is_gone(ask):
    listing, handle = Listing(), ask(titled("Plan"))
    assert [row.id for row in listing.read().waiting] == [handle.id]
    handle.cancel()
    assert [row.status for row in listing.read().unfinished] == ["aborted"]
    resumed = hosting.resume(handle.id, settings.load(), hosting.Options(quiet=True))
    Client(resumed.url).submit()
    assert resumed.wait(30).status == "completed"
    assert listing.is_stale() and listing.read() == Rows()


def test_a_damaged_interview_hides_no_other(ask, home):
    damaged, whole = ask(titled("Damaged")), ask(titled("Whole"))
    for handle in (damaged, whole):
        handle.cancel()
    (home / "interviews" / damaged.id / "record.json").write_text("{")
    assert [row.title for row in Listing().read().unfinished] == ["Whole"]
