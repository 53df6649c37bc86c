"""What other toolkits load."""
