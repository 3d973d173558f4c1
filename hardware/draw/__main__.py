"""Needs WireViz, Graphviz, OpenSCAD, and xvfb-run where there is no display."""

from ninetynine_pi.config import load_settings

from . import (
    BUILDS,
    CASE,
    HARDWARE,
    breadboard,
    details,
    harness,
    headers,
    pages,
    pictures,
    plans,
    resistors,
    starter,
    wiring,
)


def main() -> None:
    for build in BUILDS:
        folder = HARDWARE / build
        settings = load_settings(folder / "settings.toml")
        sheets = wiring.sheets(settings)
        for old in folder.glob("*.svg"):
            old.unlink()
        for sheet in sheets:
            (folder / sheet.file).write_text(harness.draw(sheet), "utf-8")
        for file, drawing in headers.drawings(sheets).items():
            (folder / file).write_text(drawing, "utf-8")
        (folder / "README.md").write_text(pages.page(build, sheets, settings.seats), "utf-8")
    (HARDWARE / "resistors.md").write_text(resistors.page(), "utf-8")
    for file, make in starter.FILES.items():
        (HARDWARE / "starter" / file).write_text(make(), "utf-8")
    for file, make in breadboard.FILES.items():
        (HARDWARE / file).write_text(make(), "utf-8")
    for file, plan in (plans.PLANS | details.DETAILS).items():
        (CASE / file).write_text(plan(), "utf-8")
    for picture in pictures.PICTURES:
        if not pictures.is_fresh(picture):
            pictures.render(picture)


if __name__ == "__main__":
    main()
