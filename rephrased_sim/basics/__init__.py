"""What every other part uses: problems, units, limits, names, and finding and writing files."""
