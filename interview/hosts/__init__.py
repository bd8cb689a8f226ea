"""The agents that we plug into. Each module only translates between one host and the API."""
