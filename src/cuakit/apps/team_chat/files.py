"""Shared files: the stored ones, and those that are attached to messages."""

from cuakit.apps.team_chat.rooms import all_rooms, live_messages
from cuakit.apps.team_chat.state import site
from cuakit.apps.web import Record


def all_files(state: Record) -> list[Record]:
    """Sending stores a file in its message alone, so it is listed for as long as the message lasts."""
    stored = {(file.containerId, file.name) for file in state.files}
    attached = [
        {
            "fileId": f"{message.messageId}/{file.attachmentId}",
            "name": file.name,
            "contentType": file.contentType,
            "size": file.size,
            "downloadUrl": file.contentUrl,
            "containerId": room.id,
            "sharedBy": message.senderId,
            "sharedDateTime": message.createdDateTime.isoformat(),
        }
        for room in all_rooms(state).values()
        for message in live_messages(state, room)
        for file in message.attachments
        if (room.id, file.name) not in stored
    ]
    return [*state.files, *site.shape.parse({"files": attached}, lambda: None).files]


site.helpers["all_files"] = all_files
