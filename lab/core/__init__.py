"""What every package needs: errors, cancellation, secrets and files."""
