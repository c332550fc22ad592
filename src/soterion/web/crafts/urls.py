"""The routes of the Crafting dialog."""

from soterion.web.crafts import views
from soterion.web.server.routes import route

for_everyone = [
    route("crafting", views.show_crafts, "crafting"),
    route("crafting/job", views.show_job_form, "job-form"),
    route("crafting/quote", views.show_quote, "job-quote"),
]
