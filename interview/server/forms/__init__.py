"""The routes under a form's token: for its page, the picker and our window."""
