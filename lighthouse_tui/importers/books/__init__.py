"""Playbooks, foes, things and moves in a publisher's records. `book.read_book` is the way in."""
