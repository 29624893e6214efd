"""What a host sets through the environment, the same under every server."""

import os
from dataclasses import dataclass, fields

from flask import Flask, current_app

from rules_text.errors import InputError


@dataclass(frozen=True)
class Settings:
    #: How many proxies stand in front, and so are believed about the client and the address.
    proxies: int = 0
    #: Processes for quick runs. With none, scenarios run in the server's own threads.
    runners: int = 2
    #: For one client; 0 is no limit.
    requests_per_minute: int = 6_000

    @classmethod
    def from_environment(cls) -> "Settings":
        given = {}
        for field in fields(cls):
            name = f"RULESITE_{field.name.upper()}"
            if value := os.environ.get(name, "").strip():
                if not value.isdecimal() or len(value) > 9:
                    raise InputError(f"{name} must be a whole number, not “{value}”.")
                given[field.name] = int(value)
        return cls(**given)


def settings_of(app: Flask = current_app) -> Settings:
    settings: Settings = app.config["SETTINGS"]
    return settings
