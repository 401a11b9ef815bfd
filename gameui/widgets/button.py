"""A button with words, an icon or both."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from pygame import Rect

from gameui.theme import Colour, Palette, Type, mix
from gameui.widgets.layout import columns, cut_left
from gameui.widgets.ui import Action, Control, Ui

ICON_SIZE = 19
ICON_GAP = 7
PADDING = 8


class Look(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    QUIET = auto()
    """No background until it is pointed at."""


@dataclass(frozen=True, slots=True)
class Button:
    """With no `action` it is greyed out. Where its label does not fit, that becomes its tip."""

    label: str
    action: Action | None
    icon: str | None = None
    look: Look = Look.PLAIN
    shortcut: str = ""


def button(ui: Ui, rect: Rect, spec: Button, labelled: bool = True) -> None:
    labelled = spec.icon is None or (labelled and _fits(ui, rect, spec))
    hovered = False
    if spec.action is not None:
        tip = f"{spec.label}  ·  {spec.shortcut}" if spec.shortcut else spec.label
        tip = tip if spec.shortcut or not labelled else ""
        hovered = ui.add(Control(spec.label, rect, spec.action, tip=tip))
    fill, ink = _colours(ui.palette, spec, hovered)
    if fill is not None:
        held = hovered and ui.pressed == spec.label
        ui.box(rect, mix(fill, ui.palette.background, 0.25) if held else fill)
    if spec.icon is None:
        ui.text(spec.label, rect.center, Type.STRONG, ink, "center", rect.width - ui.px(PADDING))
    elif not labelled:
        ui.icon(spec.icon, rect.center, ink, ICON_SIZE)
    else:
        left = rect.centerx - _content_width(ui, spec) // 2
        ui.icon(spec.icon, (left + ui.px(ICON_SIZE / 2), rect.centery), ink, ICON_SIZE)
        ui.text(spec.label, (left + ui.px(ICON_SIZE + ICON_GAP), rect.centery), Type.STRONG, ink)


def button_row(ui: Ui, rect: Rect, specs: Sequence[Button], labelled: bool = True) -> None:
    """Buttons of one width, of which all show their labels or none does."""
    cells = list(zip(columns(rect, len(specs), ui.px(8)), specs, strict=True))
    labelled = labelled and all(_fits(ui, cell, spec) for cell, spec in cells)
    for cell, spec in cells:
        button(ui, cell, spec, labelled)


def packed_row(ui: Ui, rect: Rect, specs: Sequence[Button]) -> None:
    """Buttons with icons, as wide as their labels need. If they must, the first drop theirs."""
    gap, room = ui.px(8), rect.copy()
    widths = [_content_width(ui, spec) + ui.px(2 * PADDING) for spec in specs]
    free = rect.width - gap * (len(specs) - 1)
    if max(widths) * len(specs) <= free:
        button_row(ui, rect, specs)
        return
    for index in range(len(specs)):
        if sum(widths) > free:
            widths[index] = rect.height
    spare = (free - sum(widths)) // len(specs)
    for spec, width in zip(specs, widths, strict=True):
        button(ui, cut_left(room, width + spare, gap), spec)


def natural_width(ui: Ui, spec: Button) -> int:
    return _content_width(ui, spec) + ui.px(4 * PADDING)


def _content_width(ui: Ui, spec: Button) -> int:
    return ui.width_of(spec.label, Type.STRONG) + (ui.px(ICON_SIZE + ICON_GAP) if spec.icon else 0)


def _fits(ui: Ui, rect: Rect, spec: Button) -> bool:
    return _content_width(ui, spec) + ui.px(2 * PADDING) <= rect.width


def _colours(palette: Palette, spec: Button, hovered: bool) -> tuple[Colour | None, Colour]:
    if spec.look is Look.QUIET:
        resting = palette.muted if spec.action else mix(palette.faint, palette.panel, 0.4)
        return (palette.control, palette.text) if hovered else (None, resting)
    if spec.action is None:
        return mix(palette.control, palette.background, 0.5), palette.faint
    if spec.look is Look.PRIMARY:
        return palette.accent_hover if hovered else palette.accent, palette.on_accent
    return palette.control_hover if hovered else palette.control, palette.text
