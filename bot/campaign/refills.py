"""A form closes when it is sent. So any that is refused waits as a draft, to be opened again."""

import json
from dataclasses import asdict, replace

from pydantic import TypeAdapter

from bot.campaign import wording
from bot.campaign.imports import keep_draft, read_draft
from bot.core.caller import Caller
from bot.ui.screen import Box, Button, Control, Form, PersonPicker, Picker, TextBox

_BOXES: dict[str, type[Box]] = {kind.__name__: kind for kind in (TextBox, Picker, PersonPicker)}


async def keep(caller: Caller, form: Form) -> Button:
    """Store the form with the caller's answers, and return the button that opens it."""
    boxes = form.filled(caller.press.fields).boxes
    draft = {
        "title": form.title,
        # Or a form that was refused for being out of date would be refused again.
        "control": str(replace(form.control, stamp="")),
        "boxes": [(type(box).__name__, asdict(box)) for box in boxes],
    }
    id_ = await keep_draft(caller, json.dumps(draft))
    return Button(wording.FIX_IT, Control("refill", id_), "primary")


async def reopen(caller: Caller) -> None:
    draft = json.loads(await read_draft(caller))
    boxes = tuple(TypeAdapter(_BOXES[kind]).validate_python(box) for kind, box in draft["boxes"])
    control = Control.parse(draft["control"])
    assert control
    await caller.responder.ask(Form(draft["title"], control, boxes))
