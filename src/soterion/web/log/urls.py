"""The routes of chat and corrections."""

from soterion.web.log import chat, corrections
from soterion.web.server.routes import Lane, route

for_everyone = [
    route("say", chat.say, "say"),
]
for_narrator = [
    route("correct", corrections.show_form, "correct", Lane.CORRECTION_PREVIEW),
    route("correction", corrections.preview_correction, "correction", Lane.CORRECTION_PREVIEW),
]
