"""What the lab says before it first applies a copy of the user's own configuration."""

SECRETS_NOTICE = (
    "The copy can reach the network, and it gets your secrets from variables, mounted files and "
    "Vault. With real credentials, a backup job or a bot in the copy acts on the real service."
)
