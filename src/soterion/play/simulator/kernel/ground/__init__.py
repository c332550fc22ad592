"""The map in the simulator: lines of sight, routes, places to stand, areas, light and ground (G1 to G14).

A place is one integer, which holds hundredths of a foot east and south. Each line and route is worked out from the
walls when it is first wanted, and then remembered for all later fights.
"""
