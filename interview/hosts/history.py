"""The `interview_history` tool, which MCP and pi share."""

from interview.client import history


def past_answers(query: object) -> str:
    """The text for a model. The query may be a list of words too."""
    parts = query if isinstance(query, list) else [] if query is None else [query]
    return history.describe(history.search(word for part in parts for word in str(part).split()))
