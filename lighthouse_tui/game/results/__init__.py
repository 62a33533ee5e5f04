"""What follows a roll: the choices on offer, whole costs, and how a consequence bites."""
