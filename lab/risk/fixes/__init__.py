"""What would keep a resource that a plan destroys."""
