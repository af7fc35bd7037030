"""Draws the pictures of games/gallery, lays out its level, and synthesises its sounds."""
