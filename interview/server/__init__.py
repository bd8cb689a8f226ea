"""The one server: every interview of a state folder, its pages, its callers and the inbox.

Only this package knows Starlette and uvicorn. Callers import `protocol` alone.
"""
