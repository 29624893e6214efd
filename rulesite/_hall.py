"""The addresses at which the hall's phones can reach a server. Nothing is sent to find them."""

from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
_VIRTUAL = ("br-", "docker", "podman", "tailscale", "tun", "utun", "vbox", "virbr", "vmnet", "wg")


@dataclass(frozen=True)
class Listening:
    host: str
    port: int

    @property
    def is_everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    def own_address(self) -> str:
        """For a browser on this machine."""
        return self._at({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    def hall_addresses(self) -> list[str]:
        """For other devices, the likeliest first."""
        if not self.is_everywhere:
            return [] if is_loopback(self.host) else [self._at(self.host)]
        version = ip_address(self.host).version
        usable = [
            (name, ip)
            for name, ip in _interfaces()
            if ip.version == version and not (ip.is_loopback or ip.is_link_local)
        ]
        usable.sort(key=lambda pair: (pair[0].startswith(_VIRTUAL), not pair[1].is_private))
        return [self._at(str(ip)) for _, ip in usable]

    def link_address(self) -> str:
        """For a link to hand out: the hall's address if there is one."""
        return next(iter(self.hall_addresses()), self.own_address())

    def _at(self, host: str) -> str:
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _interfaces() -> Iterator[tuple[str, IPv4Address | IPv6Address]]:
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            yield adapter.nice_name, ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
