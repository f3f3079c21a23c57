#!/usr/bin/python
"""An Ansible module that calls `run(request)` in the Python source that it is given.

It imports nothing from Ansible, so Ansible pipes it to the interpreter as it is. An ordinary module
would unpack itself into a temporary folder on the machine, and log its arguments there.
"""

import sys

# Ansible replaces this marker with the module's arguments, which are all base64.
ARGUMENTS = r"""<<INCLUDE_ANSIBLE_MODULE_JSON_ARGS>>"""


def main() -> None:
    sys.dont_write_bytecode = True
    import base64
    import json
    import os
    import zlib

    arguments = json.loads(ARGUMENTS)
    source, request = (base64.b64decode(arguments[name]) for name in ("source", "request"))
    script = type(sys)("lab_script")
    try:
        exec(source, vars(script))
        # The file system's encoding preserves the bytes of each path, whatever the locale is.
        answer = json.dumps(script.run(json.loads(os.fsdecode(request))), ensure_ascii=False)
        result = {"answer": base64.b64encode(zlib.compress(os.fsencode(answer), 1)).decode()}
    except Exception as error:
        result = {"msg": f"{type(error).__name__}: {error}"}
    print(json.dumps(result))


if __name__ == "__main__":
    main()
