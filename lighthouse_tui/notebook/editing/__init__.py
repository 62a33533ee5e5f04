"""Editing a note or any other long text, so that no typing is lost."""
