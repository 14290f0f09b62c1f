"""The trail: whole boards to play after each lesson, and the stars that they earn.

A new stop goes in `stops.py`, with a picture in `static/art/stops.svg`, in the stops' order.
A new idea's stops also need its rule in `benchmarks/trail_checker.py`.
"""
