"""The package's own scripts, styles and icon."""

import os

from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response
from starlette.staticfiles import PathLike, StaticFiles
from starlette.types import Scope

# Ours, since Windows' registry may call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Static(StaticFiles):
    """Starlette's file server, with fixed media types."""

    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        media_type = _TYPES.get(os.path.splitext(full_path)[1])  # noqa: PTH122
        if media_type is None:
            raise HTTPException(404)
        headers = {"cache-control": "private, max-age=600"}
        return FileResponse(full_path, status_code, headers, media_type, stat_result=stat_result)
