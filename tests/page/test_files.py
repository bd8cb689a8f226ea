import os
import re
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from PIL import Image
from playwright.sync_api import expect

from interview.client.inbox import Inbox
from interview.system import settings
from tests.page.helpers import (
    button,
    from_menu,
    group,
    press,
    single,
    submit,
    text,
    tool,
    upload,
    wait_until_ready,
)
from tests.support import Client, picture, until

IMAGE = {"id": "shot", "type": "image", "question": "Which shot?"}
TRANSFER = """(target, [kind, bytes, text]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "image.png", {type: "image/png"}));
  if (text) data.setData("text/plain", text);
  const options = {bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data};
  return target.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
}"""


def contents(paths):
    return [Path(path).read_bytes() for path in paths]


def test_picker_drop_paste_and_path_keep_files_of_one_name_apart(ask, visit, tmp_path):
    pictures = [picture(colour=colour) for colour in ("red", "green", "blue", "black", "white")]
    (tmp_path / "image.png").write_bytes(pictures[3])
    handle = ask([IMAGE])
    page = visit(handle.url)
    question = group(page, "shot")
    upload(question, "image.png", pictures[0])
    question.evaluate(TRANSFER, ["drop", list(pictures[1])])
    page.locator(":focus").evaluate(TRANSFER, ["paste", list(pictures[2])])
    expect(question.get_by_role("img")).to_have_count(3)
    question.get_by_label("File path").fill(str(tmp_path / "image.png"))
    question.get_by_label("File path").press("Enter")
    expect(question.get_by_role("img")).to_have_count(4)
    upload(question, "unwanted.png", pictures[4])
    expect(question.get_by_role("img")).to_have_count(5)
    button(question, "Remove unwanted.png").click()
    expect(question.get_by_role("img")).to_have_count(4)
    page.reload()
    expect(question.get_by_role("img")).to_have_count(4)
    until(lambda: question.get_by_role("img").last.evaluate("image => image.naturalWidth") == 8)
    assert contents(submit(page, handle)["shot"]["value"]) == pictures[:4]


def test_three_large_images_arrive_together_and_submit_waits_for_them(ask, visit, tmp_path):
    pictures = [picture() + os.urandom(4_500_000) for _ in range(3)]
    handle = ask([IMAGE])
    page = visit(handle.url)
    held = []
    page.route("**/files/*?*", lambda route: held.append(route), times=1)
    files = [tmp_path / f"{number}.png" for number in range(3)]
    for file, data in zip(files, pictures, strict=True):
        file.write_bytes(data)
    page.locator("input[type=file]").set_input_files(files)
    button(page, "Submit").click()
    expect(page.get_by_role("status").first).to_contain_text("Waiting for uploads")
    assert handle.wait(0) is None
    until(lambda: page.title() and held)[0].continue_()
    expect(page.get_by_role("status").first).to_contain_text("were sent")
    assert contents(handle.wait(30).answers["shot"]) == pictures


def test_any_question_takes_any_file_and_text_fields_keep_pasted_text(ask, visit, tmp_path):
    (tmp_path / "late.txt").write_bytes(b"late")
    handle = ask([single("colour"), text("name"), IMAGE])
    page = visit(handle.url)
    upload(group(page, "colour"), "log.tar.gz", b"\0\1\2")
    field = page.get_by_role("textbox", name="Which name?")
    field.focus()
    assert field.evaluate(TRANSFER, ["paste", list(picture()), "/tmp/shot.png"]), "the paste was intercepted"
    upload(group(page, "shot"), "notes.pdf", b"%PDF-")
    expect(group(page, "shot").get_by_role("alert")).to_contain_text("as an attachment")
    group(page, "shot").get_by_label("File path").fill(str(tmp_path / "late.txt"))
    responses = submit(page, handle)
    assert [contents(r["attachments"]) for r in responses.values()] == [[b"\0\1\2"], [], [b"%PDF-", b"late"]]
    assert responses["colour"]["attachments"][0].endswith(".tar.gz")
    assert responses["shot"]["value"] == []


WATCH_CAMERA = """() => {
  const get = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.streams = [];
  navigator.mediaDevices.getUserMedia = async (wish) => (streams.push(await get(wish)), streams.at(-1));
}"""
TRACKS = "streams.flatMap(stream => stream.getTracks().map(track => `${track.kind} ${track.readyState}`))"


def test_a_denied_camera_offers_the_browser_and_an_allowed_one_takes_a_photo_and_is_released(ask, visit):
    handle = ask([IMAGE])
    page = visit(handle.url)
    page.evaluate("() => { navigator.mediaDevices.getUserMedia = () => Promise.reject(new Error('Denied')) }")
    button(page, "Camera").click()
    expect(page.get_by_role("alert")).to_contain_text("Denied")
    expect(page.get_by_role("link", name="Open in the browser")).to_be_visible()
    page.evaluate("delete navigator.mediaDevices.getUserMedia")
    page.evaluate(WATCH_CAMERA)
    button(page, "Camera").click()
    page.get_by_label("Which camera").select_option(index=1)
    button(page, "Take photo").click()
    button(page, "Retake").click()
    button(page, "Take photo").click()
    assert page.evaluate(TRACKS) == ["video ended", "video live"]
    button(page, "Use photo").click()
    until(lambda: page.evaluate(TRACKS) == ["video ended", "video ended"])
    (path,) = submit(page, handle)["shot"]["value"]
    with Image.open(path) as photo:
        assert photo.format == "JPEG" and len(set(photo.convert("L").tobytes())) > 1


def test_a_submit_takes_along_a_file_that_was_added_while_the_stream_was_down(ask, visit):
    handle = ask([IMAGE])
    page = visit("about:blank")
    page.route("**/events?*", lambda route: route.abort("connectionrefused"))
    page.goto(handle.url)
    page.wait_for_selector("html[data-mounted]", state="attached")
    upload(group(page, "shot"), "a.png", picture())
    expect(page.get_by_text("Uploading")).to_be_visible()
    held = []
    page.route("**/files/*?*", lambda route: held.append(route), times=1)
    button(page, "Submit").click()
    until(lambda: page.title() and held)
    for _ in range(2):  # The upload outlasts a failed try at the stream.
        page.wait_for_event("requestfailed")
    held[0].continue_()
    expect(page.locator("#ending")).to_be_visible()
    assert contents(handle.wait(30).answers["shot"]) == [picture()]


def test_a_bad_upload_gets_a_message_and_the_other_answers_stay(ask, visit, tmp_path):
    handle = ask([text("name"), IMAGE])
    page = visit(handle.url, allow=["422"])
    page.get_by_role("textbox", name="Which name?").fill("Ada")
    shot = group(page, "shot")
    upload(shot, "fake.png", bytes(10))
    expect(shot.get_by_role("alert")).to_contain_text("isn't a PNG, JPEG, GIF or WebP")

    # The browser notes a file's size and time when it is chosen, and the log then grows.
    log = tmp_path / "app.log"
    log.write_text("one")
    page.evaluate(
        "document.body.append(Object.assign(document.createElement('input'), {type: 'file', id: 'held'}))"
    )
    page.locator("#held").set_input_files(log)
    assert page.evaluate("held.files[0].text()") == "one"
    log.write_text("one two")
    os.utime(log, (1, 1))
    shot.locator("input[type=file]").evaluate(
        "input => { input.files = held.files; input.dispatchEvent(new Event('change', {bubbles: true})) }"
    )
    expect(shot.get_by_role("alert")).to_contain_text("app.log changed while it was being read")
    submit(page, handle)
    assert handle.wait().answers == {"name": "Ada", "shot": []}


def test_a_double_click_acts_once_and_a_drop_with_no_question_says_so(ask, visit, tmp_path):
    (tmp_path / "c.txt").write_text("c")
    handle = ask([text("name")])
    page = visit(handle.url)
    question, names = group(page, "name"), page.locator(".files bdi")
    upload(question, "a.txt", b"a")
    upload(question, "b.txt", b"b")
    expect(question.get_by_text("1 kB")).to_have_count(2)
    button(question, "Remove a.txt").dblclick()
    page.evaluate("delete Navigator.prototype.mediaDevices")
    tool(question, "Attach")
    expect(button(page, "Camera")).to_have_count(0)
    question.get_by_label("File path").fill(str(tmp_path / "c.txt"))
    button(question, "Add").evaluate("add => { add.click(); add.click() }")
    expect(names).to_have_text(["b.txt", "c.txt"])

    page.get_by_label("Comment on the whole form").evaluate(TRANSFER, ["drop", list(picture())])
    expect(page.get_by_role("alert")).to_contain_text("A file goes with a question")
    second = visit(handle.url, beside=page)
    expect(button(page, "Continue here")).to_be_visible()
    page.locator("body").evaluate(TRANSFER, ["drop", list(picture())])
    expect(page.get_by_role("alert")).to_contain_text("Nothing was attached, since this form is being edited")
    assert contents(submit(second, handle)["name"]["attachments"]) == [b"b", b"c"]


def test_save_and_switching_wait_for_an_upload_and_cancel_and_a_reload_warn(ask, visit, tmp_path):
    ask({"title": "Other", "from": "claude: site", "questions": [text("other")]})
    handle = ask([text("name")])
    with closing(Inbox(settings.load(inbox_port=0))) as inbox:
        page, held = visit(inbox.status.local_url), []
    page.goto(urljoin(page.url, urlsplit(handle.url).path))
    wait_until_ready(page)
    page.route("**/files/*?*", lambda route: held.append(route))
    log = tmp_path / "app.log"
    log.write_text("one")
    page.locator("input[type=file]").set_input_files(log)
    until(lambda: page.title() and held)
    log.write_text("one two")

    press(page, "Escape")
    expect(page.get_by_role("dialog")).to_contain_text("1 file is still uploading")
    button(page, "Keep answering").click()
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    from_menu(page, "Save")
    expect(page.get_by_text("Waiting for uploads")).to_be_visible()
    held.pop().continue_()
    assert "app.log" in Path(page.locator("#notices code").inner_text()).read_text("utf-8")

    upload(group(page, "name"), "b.txt", b"b")
    expect(page.get_by_role("link", name="Other")).to_contain_text("claude: site")
    page.get_by_role("link", name="Other").click()
    expect(page.get_by_text("Waiting for uploads")).to_be_visible()
    until(lambda: page.title() and held).pop().continue_()
    expect(page.get_by_role("heading", level=1)).to_have_text("Other")
    Client(handle.url).submit()
    assert contents(handle.wait(30).responses[0]["attachments"]) == [b"one", b"b"]


def test_the_path_field_reaches_only_the_project_and_the_temporary_folder(command, visit, tmp_path, home):
    project, temporary, private = folders = [tmp_path / name for name in ("project", "temp", "private")]
    for folder in folders:
        folder.mkdir()
        (folder / "a.txt").write_text(folder.name)
    (project / "link.txt").symlink_to(private / "a.txt")
    asked = command("ask", [text("name")], cwd=project, env={"TMPDIR": str(temporary)})
    page = visit(asked.url, allow=["422"])
    tool(group(page, "name"), "Attach")
    field = page.get_by_label("File path")
    record = home / "interviews" / asked.id / "record.json"
    for path in (private / "a.txt", private / "none.txt", "../private/a.txt", "link.txt", record):
        field.fill(str(path))
        field.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(
            f"no readable file at {path} in the agent's project"
        )
    for path in ("a.txt", temporary / "a.txt"):
        field.fill(str(path))
        field.press("Enter")
        expect(field).to_have_value("")
    button(page, "Submit").click()
    assert contents(asked.result["responses"][0]["attachments"]) == [b"project", b"temp"]


def test_every_refused_file_is_named_and_a_lost_upload_is_sent_again(ask, visit):
    handle = ask([IMAGE])
    page = visit(handle.url, allow=["422"])
    files = [{"name": f"{name}.png", "mimeType": "image/png", "buffer": b"no picture"} for name in "abc"]
    page.locator("input[type=file]").set_input_files(files)
    expect(page.get_by_role("alert")).to_have_text(re.compile("a.png.*b.png.*c.png", re.DOTALL))
    page.route("**/files/*?*", lambda route: route.abort("connectionreset"), times=1)
    upload(group(page, "shot"), "d.png", picture())
    expect(page.get_by_role("img", name="d.png")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
