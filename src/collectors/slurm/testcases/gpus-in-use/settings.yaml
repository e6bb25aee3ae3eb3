user: monitor
api_version: v0.0.42
