"""What the lab says before it first applies a copy of the user's own configuration."""

SECRETS_NOTICE = (
    "The copy's containers and programs get the variables that you give, secrets included, and can "
    "reach the network. Use test values for credentials of real services."
)
