"""What patterns become: fates, objects, small starts, soups and censuses."""
