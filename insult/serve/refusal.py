"""Errors, in the envelope that Google's clients read."""

from starlette.responses import JSONResponse

_ERROR_TYPE = "type.googleapis.com/google.commentanalyzer.v1alpha1.Error"
_STATUSES = {
    400: "INVALID_ARGUMENT",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    405: "UNIMPLEMENTED",
    413: "INVALID_ARGUMENT",
    429: "RESOURCE_EXHAUSTED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
}


class Refusal(Exception):
    """Ends a request. The message goes to the client alone, never to the log."""

    def __init__(
        self, message: str, code: int = 400, kind: str = "INVALID_REQUEST", status: str = ""
    ) -> None:
        super().__init__(message)
        self.code, self.kind = code, kind
        self.status = status or _STATUSES.get(code, "UNKNOWN")

    def response(self) -> JSONResponse:
        invalid = self.status == "INVALID_ARGUMENT"
        error = {
            "code": self.code,
            "message": str(self),
            "status": self.status,
            "details": [{"@type": _ERROR_TYPE, "errorType": self.kind}] if invalid else [],
        }
        headers = {"retry-after": "1"} if self.code in (429, 503) else None
        return JSONResponse({"error": error}, self.code, headers)
