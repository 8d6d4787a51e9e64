"""Records and comments that are the same but for their spelling."""
