"""The lab on other Pythons, under other accounts, and on other engines. Needs root."""
