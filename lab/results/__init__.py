"""What commands report: events while they run, and records and JSON documents at the end."""
