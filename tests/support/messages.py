"""Reading a simulated message as a person would."""

from bot.ui.words import plain


def raw_text(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    parts += [attachment.description for attachment in message.attachments]  # the picture's facts
    return "\n".join(filter(None, parts))


def title(message):
    return message.embeds[0].title if message.embeds else ""


def text(message):
    return "\n".join(map(plain, raw_text(message).split("\n")))


def components(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [component for row in rows for component in row["components"]]


def labels(message):
    return [component["label"] for component in components(message) if "label" in component]


def label(message, start):
    return next((found for found in labels(message) if found.startswith(start)), None)


def menu(message, start):
    return next(c for c in components(message) if c.get("placeholder", "").startswith(start))


def said(result):
    """Everything that an interaction was answered with."""
    return "\n".join(map(text, filter(None, [result.response, *result.followups])))


def refusal(result):
    assert result.response.ephemeral, "a refusal is private"
    return text(result.response)


def form_values(result):
    inputs = [row["component"] for row in result.modal["components"]]
    return {field["custom_id"]: field.get("value", "") for field in inputs}


def aside(result):
    """The private message that follows a board's edit."""
    return next(message for message in result.followups if message.flags.ephemeral)


def files(room, result):
    """The contents of every file that an interaction was answered with."""
    messages = filter(None, [result.response, *result.followups])
    return [room.env.backend.cdn.get(file.url) for m in messages for file in m.attachments]
