"""What a phone or the TV shows and offers, worked out from that audience's view alone."""
