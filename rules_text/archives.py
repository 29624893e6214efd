"""An office document's parts, unpacked within limits. Its library would unpack any size."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from rules_text.errors import InputError

MAX_UNPACKED_MEGABYTES = 50
MAX_PARTS = 10_000


def without_pictures(archive: ZipFile, what: str) -> dict[str, bytes]:
    """Each part by name, and empty unless it is XML. `what` names the kind of document."""
    members = {member.filename: member for member in archive.infolist()}
    wanted = [member for name, member in members.items() if name.endswith((".xml", ".rels"))]
    size = sum(member.file_size for member in wanted)
    if size > MAX_UNPACKED_MEGABYTES * 1_000_000 or len(members) > MAX_PARTS:
        raise InputError(
            f"This {what} unpacks past the limit of {MAX_UNPACKED_MEGABYTES} MB, "
            f"pictures aside, or of {MAX_PARTS:,} parts."
        )
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in wanted):
        raise BadZipFile
    # Asking for the stated size keeps a false statement from mattering.
    parts = {member.filename: archive.open(member).read(member.file_size) for member in wanted}
    return dict.fromkeys(members, b"") | parts


def packed(parts: Mapping[str, bytes]) -> BytesIO:
    copy = BytesIO()
    with ZipFile(copy, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return copy
