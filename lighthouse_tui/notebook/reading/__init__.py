"""A parsed note as styled blocks to show, with its embeds in place."""
