"""What the picker shows at one time, and what the keys do there."""
