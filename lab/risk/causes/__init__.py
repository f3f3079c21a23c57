"""Why a plan destroys a resource, followed back to where that starts."""
