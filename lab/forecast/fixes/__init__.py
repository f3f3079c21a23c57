"""The causes of a forecast's losses, the fixes for them, and the proof of those fixes."""
