"""Forms as discord.py's modals, and back."""

import hashlib
from typing import Any

import discord
from cachetools import LRUCache
from discord import ui

from bot.gateway import render, wording
from bot.ui.screen import Box, Form, Option, PersonPicker, Picker, TextBox, shorten, size

TITLE_LIMIT = 45

# Discord sends back a form's answers without its labels or options.
_opened: LRUCache[str, Form] = LRUCache(1024)


def modal(form: Form) -> ui.Modal:
    # Phones show the first form that they saw under an id, so different contents need another.
    digest = hashlib.blake2b(repr(form).encode(), digest_size=6).hexdigest()
    custom_id = f"{form.control}{render.DIGEST_MARK}{digest}"
    _opened[custom_id] = form
    window = ui.Modal(title=shorten(form.title, TITLE_LIMIT), custom_id=custom_id)
    for box in form.boxes:
        window.add_item(ui.Label(text=shorten(box.label, TITLE_LIMIT), component=_input(box)))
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
                options=render.select_options(box.options),
                min_values=int(box.required),
                max_values=len(box.options) if box.many else 1,
                required=box.required,
            )
        case PersonPicker():
            return ui.UserSelect(
                custom_id=box.key,
                min_values=int(box.required),
                required=box.required,
                default_values=[discord.Object(box.chosen)] if box.chosen else [],
            )


def form_of(interaction: discord.Interaction) -> Form:
    """The form that was sent. One opened before a restart is pieced together from its answers."""
    data: Any = interaction.data
    if form := _opened.get(data["custom_id"]):
        return form
    boxes = filter(None, map(_plain_box, render.inputs(data["components"])))
    return Form(wording.PLAIN_FORM, render.press(interaction).control, tuple(boxes))


def _plain_box(sent: Any) -> Box | None:
    key = sent["custom_id"]
    label = key.capitalize()
    if "value" in sent:
        most = max(size(sent["value"] or ""), TextBox(key, label).most)
        return TextBox(key, label, most=most, paragraph=True)
    if not sent["values"]:
        return None
    if sent["type"] == discord.ComponentType.user_select.value:
        return PersonPicker(key, label)
    return Picker(key, label, tuple(Option(value, value) for value in sent["values"]), many=True)
