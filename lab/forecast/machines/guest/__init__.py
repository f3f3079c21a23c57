"""Scripts that run on the user's machine, as root. Only a restore uses those that write.

They run on Python 3.8, and import only from the standard library and from each other. DESCRIBE and
SCAN are sent on their own.
"""

from pathlib import Path

DESCRIBE, SCAN = (Path(__file__).with_name(f"{name}.py") for name in ("describe", "scan"))
