"""The routes of maps and the board."""

from soterion.web.maps import board_requests, editor, views
from soterion.web.server.routes import Lane, Upload, route

for_everyone = [
    route("board/walls", board_requests.send_walls, "board-walls"),
    route("board/explored", board_requests.send_explored, "board-explored"),
    route("board/way", board_requests.find_way, "board-way"),
    route("board/ground", board_requests.find_reach, "board-ground"),
    route("board/aim", board_requests.aim, "board-aim"),
    route("board/distance", board_requests.measure, "board-distance"),
    route("board/ping", board_requests.ping, "board-ping"),
]
for_narrator = [
    route("maps", views.show_page, "maps"),
    route("maps/upload", views.upload, "upload-map", Lane.TRANSFER, Upload.PICTURE_OR_MAP),
    route("maps/draw", views.draw_new_map, "draw-new-map"),
    route("maps/generate", views.generate, "generate-map"),
    route("maps/edit/trap", editor.show_trap_form, "edit-trap-form"),
    route("maps/edit/scenery", editor.show_scenery_form, "edit-scenery-form"),
    route("maps/save/trap", editor.save_trap, "save-trap", Lane.ACTION),
    route("maps/scale", views.scale, "scale-map"),
    route("map", views.prepare_map, "map"),
    route("board/players", board_requests.send_players_view, "board-players"),
]
for_room = [
    route("board/walls", board_requests.send_walls, "board-walls"),
    route("board/explored", board_requests.send_explored, "board-explored"),
]
