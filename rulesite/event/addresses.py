"""The addresses at which phones can reach a server. Nothing is sent to find them."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
_VIRTUAL = re.compile(
    # As Linux and macOS name them.
    r"^(br-[0-9a-f]{12}|bridge\d{3}|cali|cni|cscotun|docker|feth|flannel|gpd|ham\d|incusbr|ipsec"
    r"|lo\b|lo\d|lx[cd]br|mpqemubr|podman|ppp|tap|u?tun|vbox|veth|virbr|vmenet|vnic|waydroid|wg|zt)"
    # As Windows describes them.
    r"|anyconnect|bluetooth|cloudflare|fortinet|hamachi|loopback|nordlynx|pangp"
    r"|tailscale|\btap-|tunnel|virtual|vmnet|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
# Windows calls its own hotspot virtual, and macOS shares a connection on a virtual bridge.
_HOTSPOT = re.compile(r"wi-?fi direct|hosted network|^bridge\d+ 192\.168\.2\.1$", re.IGNORECASE)
_WIRELESS = re.compile(r"^wl|^en0\b|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


@dataclass(frozen=True)
class Network:
    ip: IPv4Address | IPv6Address
    #: The adapter's name and, on Windows, its description.
    adapter: str

    @property
    def is_virtual(self) -> bool:
        words = f"{self.adapter} {self.ip}"
        return bool(_VIRTUAL.search(words)) and not _HOTSPOT.search(words)

    @property
    def doubts(self) -> tuple[bool, ...]:
        """A venue's router is number 1. If this machine is, it made the network itself."""
        is_first = self.ip.packed[-1] == 1
        return self.is_virtual, not self.ip.is_private, is_first, not _WIRELESS.search(self.adapter)


@dataclass(frozen=True)
class Listening:
    host: str
    port: int
    #: The address or name to hand out, if the user has picked one.
    chosen: str | None = None

    @property
    def is_everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    def own_address(self) -> str:
        """For a browser on this machine."""
        return self.at({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    def networks(self) -> list[Network]:
        """Those that it serves by listening everywhere, the likeliest to be the venue's first."""
        if not self.is_everywhere:
            return []
        version = ip_address(self.host).version
        usable = [
            network
            for network in _networks()
            if network.ip.version == version
            and not (network.ip.is_loopback or network.ip.is_link_local)
            and not network.ip.is_unspecified
        ]
        return sorted(usable, key=lambda network: network.doubts)

    def address_for_phones(self) -> str | None:
        """For other devices."""
        if self.chosen:
            return self.at(self.chosen)
        if not self.is_everywhere:
            return None if is_this_machine(self.host) else self.at(self.host)
        return next((self.at(each.ip) for each in self.networks() if not each.is_virtual), None)

    def at(self, host: str | IPv4Address | IPv6Address) -> str:
        name = f"[{host}]" if ":" in str(host) else host
        return f"http://{name}:{self.port}/"


def is_this_machine(host: str) -> bool:
    """Whether the name means this machine here, and another machine anywhere else."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _networks() -> list[Network]:
    return [
        Network(
            ip_address(each.ip if isinstance(each.ip, str) else each.ip[0]),
            ", ".join(dict.fromkeys([each.nice_name, adapter.nice_name])),
        )
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
    ]
