"""Screens and forms as discord.py's embeds, views and modals.

Every view is stopped before it is sent, so discord.py keeps none of them: a custom id says all
that a click needs, and `cogs.controls` answers it, however old the message.
"""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from bot.core.caller import Press
from bot.encounter.board.picture.worker import PictureWorker, likeness
from bot.encounter.board.screens.standings import alt_text, in_words
from bot.ui.screen import (
    OPTION_LIMIT,
    Box,
    Control,
    Download,
    Form,
    Menu,
    Option,
    PersonPicker,
    Picker,
    Screen,
    TextBox,
    Tone,
    paginate,
    shorten,
)

PICTURE = "range.png"
DESCRIPTION_LIMIT = 4096
LABEL_LIMIT = 80
FORM_TITLE_LIMIT = 45

_COLOURS: dict[Tone, int] = {
    "plain": 0x8A93A6,
    "waiting": 0xF2C14E,
    "report": 0x5B8DB8,
    "victory": 0x6FD08C,
    "warning": 0xFF6B6B,
}


@dataclass(frozen=True)
class Message:
    """Keyword arguments for discord.py, and the picture that they show."""

    arguments: dict[str, Any]
    picture: int | None
    keeps_picture: bool

    @property
    def as_edit(self) -> dict[str, Any]:
        """The arguments for an edit, which either lists every attachment or leaves all alone."""
        arguments = {key: value for key, value in self.arguments.items() if key != "files"}
        if not self.keeps_picture:
            arguments["attachments"] = self.arguments["files"]
        return arguments

    def note_sent(self, pictures: PictureWorker, id_: int) -> int:
        if self.picture is not None:
            pictures.attached[id_] = self.picture
        return id_


async def message(
    screen: Screen,
    pictures: PictureWorker | None,
    download: Download | None = None,
    editing: int = 0,
) -> Message:
    """Render a screen for discord.py. Where there can be no picture, words take its place."""
    files = []
    picture = None
    is_kept = False
    had = pictures.attached.pop(editing, None) if pictures else None
    if screen.picture and pictures:
        wanted = likeness(screen.picture)
        is_kept = had == wanted
        if is_kept:
            picture = wanted
        elif png := await pictures.draw(screen.picture):
            picture = wanted
            description = alt_text(screen.picture)
            files.append(discord.File(io.BytesIO(png), PICTURE, description=description))
    embeds = _embeds(screen if picture is not None else in_words(screen))
    if picture is not None:
        embeds[-1].set_image(url=f"attachment://{PICTURE}")
    if download:
        files.append(discord.File(io.BytesIO(download.data), download.name))
    pinged = [discord.Object(user) for user in screen.pings]
    arguments = {
        "content": screen.content or None,
        "embeds": embeds,
        "view": _view(screen),
        "files": files,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=pinged, replied_user=False
        ),
    }
    return Message(arguments, picture, is_kept)


def _embeds(screen: Screen) -> list[discord.Embed]:
    if not (screen.lines or screen.title):
        return []
    embeds = [
        discord.Embed(description="\n".join(page) or None, colour=_COLOURS[screen.tone])
        for page in paginate(screen.lines, DESCRIPTION_LIMIT)
    ]
    embeds[0].title = shorten(screen.title, 200) or None
    if screen.footer:
        embeds[-1].set_footer(text=screen.footer)
    return embeds


def _view(screen: Screen) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, number))
            continue
        for button in row:
            label = shorten(button.label, LABEL_LIMIT)
            style = discord.ButtonStyle[button.style]
            view.add_item(
                ui.Button(label=label, style=style, custom_id=str(button.control), row=number)
            )
    view.stop()
    return view


def _options(options: Iterable[Option]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=shorten(option.label, OPTION_LIMIT),
            value=option.value,
            description=shorten(option.description, OPTION_LIMIT) or None,
            default=option.chosen,
        )
        for option in options
    ]


def _select(menu: Menu, row: int) -> ui.Select[Any]:
    return ui.Select(
        custom_id=str(menu.control),
        placeholder=menu.placeholder,
        options=_options(menu.options),
        row=row,
    )


def modal(form: Form) -> ui.Modal:
    window = ui.Modal(title=shorten(form.title, FORM_TITLE_LIMIT), custom_id=str(form.control))
    for box in form.boxes:
        window.add_item(ui.Label(text=shorten(box.label, FORM_TITLE_LIMIT), component=_input(box)))
    window.stop()
    return window


def _input(box: Box) -> ui.Item[Any]:
    match box:
        case TextBox():
            return ui.TextInput(
                custom_id=box.key,
                default=box.value or None,
                placeholder=box.hint or None,
                max_length=box.most,
                required=box.required,
                style=discord.TextStyle.paragraph if box.paragraph else discord.TextStyle.short,
            )
        case Picker():
            return ui.Select(
                custom_id=box.key,
                options=_options(box.options),
                min_values=int(box.required),
                max_values=len(box.options) if box.many else 1,
                required=box.required,
            )
        case PersonPicker():
            return ui.UserSelect(
                custom_id=box.key, min_values=int(box.required), required=box.required
            )


def press(interaction: discord.Interaction) -> Press:
    """Read what was pressed, chosen or filled in from an interaction."""
    data: Any = interaction.data or {}
    control = Control.parse(data.get("custom_id", "")) or Control()
    choice = next(iter(data.get("values", [])), "")
    fields = dict(_fields(data.get("components", []), data.get("resolved", {})))
    return Press(control, choice, fields)


def _fields(components: list[Any], resolved: Any) -> Iterator[tuple[str, str]]:
    for component in components:
        if "value" in component:
            yield component["custom_id"], component["value"] or ""
        elif "values" in component:
            values = component["values"] or []
            if component["type"] == discord.ComponentType.user_select.value:
                values = [_person(user, resolved) for user in values]
            yield component["custom_id"], "\n".join(values)
        yield from _fields(component.get("components", []), resolved)
        if "component" in component:
            yield from _fields([component["component"]], resolved)


def _person(id_: str, resolved: Any) -> str:
    user = resolved["users"][id_]
    member = resolved.get("members", {}).get(id_)
    is_a_person = member is not None and not user.get("bot")
    name = (member or {}).get("nick") or user.get("global_name") or user["username"]
    return f"{id_ if is_a_person else 0} {name}"
