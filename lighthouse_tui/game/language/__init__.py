"""The command language: text to a request, and what could be typed next."""
