"""What a roll, a choice and a sheet offer, as plain values that every front end draws."""
