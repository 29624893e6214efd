"""What a host sets through the environment, the same under every server."""

import os
from dataclasses import dataclass
from typing import Any

from flask import Flask, current_app

from rules_text.errors import InputError

ANY_HOST = "*"


@dataclass(frozen=True)
class Settings:
    #: How many proxies stand in front, and so are believed about the client and the address.
    proxies: int = 0
    #: Processes for quick runs. With none, scenarios run in the server's own threads.
    runners: int = 2
    #: For one client; 0 is no limit.
    requests_per_minute: int = 6_000
    #: The names to answer under, besides the machine's own.
    hosts: tuple[str, ...] = ()

    @classmethod
    def from_environment(cls) -> "Settings":
        given: dict[str, Any] = {}
        for field in ("proxies", "runners", "requests_per_minute"):
            name = f"RULESITE_{field.upper()}"
            if value := os.environ.get(name, "").strip():
                if not value.isdecimal() or len(value) > 9:
                    raise InputError(f"{name} must be a whole number, not “{value}”.")
                given[field] = int(value)
        hosts = os.environ.get("RULESITE_HOSTS", "").replace(",", " ").split()
        if wrong := [host for host in hosts if "/" in host or ("*" in host and host != ANY_HOST)]:
            raise InputError(
                f"RULESITE_HOSTS takes whole names, such as rules.example.org, not “{wrong[0]}”."
            )
        return cls(hosts=tuple(hosts), **given)


def settings_of(app: Flask = current_app) -> Settings:
    settings: Settings = app.config["SETTINGS"]
    return settings
