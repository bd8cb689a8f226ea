"""Compiled templates stay on disk through an upgrade, as long as their own text is the same."""

from interview.rendering import assets
from interview.rendering.environment import environment


def test_no_compiled_template_holds_a_script_or_a_style(monkeypatch):
    monkeypatch.setattr(assets, "source", lambda name: "TEXT OF A STATIC FILE")
    templates = environment.__wrapped__()
    names = templates.list_templates()
    assert "scripts.html" in names
    for name in names:
        text = templates.loader.get_source(templates, name)[0]
        assert "TEXT OF A STATIC FILE" not in templates.compile(text, raw=True), name
