"""The style of a page that stands alone, in the site's colours."""

from importlib.resources import files


def with_palette(package: str, name: str) -> str:
    sheets = (files("rulesite") / "web/static/palette.css", files(package) / name)
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
