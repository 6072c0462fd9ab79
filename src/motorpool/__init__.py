"""A referee for vehicle fights and chases in tabletop role-playing games."""
