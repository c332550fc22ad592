"""The routes of odds, forecasts and advice."""

from soterion.web.forecast import advice, course, odds, views
from soterion.web.server.routes import Lane, route

for_everyone = [
    route("odds", odds.page, "odds"),
]
for_narrator = [
    route("forecast", views.page, "forecast"),
    route("forecast/panel", views.panel, "forecast-panel", Lane.FORECAST_PANEL),
    route("forecast/results", views.results, "forecast-results", Lane.FORECAST),
    route("forecast/advice", advice.panel, "advice", Lane.ADVICE_PANEL),
    route("forecast/course", course.dialog, "course", Lane.FORECAST),
    route("balance", views.how_many, "balance", Lane.FORECAST),
]
