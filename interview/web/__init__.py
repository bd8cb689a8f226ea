"""The form's server. Only this package knows Starlette and uvicorn."""
