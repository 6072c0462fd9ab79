"""The web table. It draws views and sends commands; it holds no rule and names no game.

`server` puts the parts together, and `guard` stands in front of all of them. Play is plain HTML
kept current over one websocket (`screen`), so that a phone loads little. Prep is NiceGUI pages
in `frame`. Both draw boards with `board`.
"""
