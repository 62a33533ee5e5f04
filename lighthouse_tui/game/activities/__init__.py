"""What people try to do: the English for each activity, and the costs that are written for it."""
