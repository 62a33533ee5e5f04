"""The one reading of Markdown, as Obsidian writes it. `document.Document` is the way in."""
