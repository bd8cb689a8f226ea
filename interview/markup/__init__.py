"""The rules for reading the author's markdown and code, which the page and the picker share."""
