"""The routes of odds, forecasts and advice."""

from soterion.web.forecast import advice, balance, course, odds, views
from soterion.web.server.routes import Lane, route

for_everyone = [
    route("odds", odds.show_page, "odds"),
]
for_narrator = [
    route("forecast", views.show_page, "forecast"),
    route("forecast/panel", views.show_panel, "forecast-panel", Lane.FORECAST_PANEL),
    route("forecast/results", views.show_results, "forecast-results", Lane.FORECAST),
    route("forecast/advice", advice.show_panel, "advice", Lane.ADVICE_PANEL),
    route("forecast/course", course.show_dialog, "course", Lane.FORECAST),
    route("balance", balance.show_answer, "balance", Lane.FORECAST),
    route("balance/dialog", balance.show_dialog, "balance-dialog"),
]
