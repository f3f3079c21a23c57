"""Options that several verbs share."""

from typing import Annotated

from typer import Option

Json = Annotated[
    str | None,
    Option("--json", metavar="FILE", help="Write the result as JSON; - is standard output."),
]
Variables = Annotated[
    list[str] | None, Option("--var", metavar="NAME=VALUE", help="Set a Terraform variable.")
]
VariableFiles = Annotated[
    list[str] | None, Option("--var-file", metavar="FILE", help="Read Terraform variables.")
]
Tool = Annotated[
    str, Option("--tool", metavar="TOOL", help="terraform@1.9.8, tofu@1.11.5 or a path.")
]
Tools = Annotated[
    list[str] | None,
    Option("--tool", metavar="TOOL", help="terraform@1.9.8, tofu@1.11.5 or a path."),
]
Providers = Annotated[
    list[str] | None,
    Option("--provider", metavar="NAME@VERSION", help="Such as docker@3.0.2, or docker@3.0..4.2."),
]
Accept = Annotated[
    str | None,
    Option("--accept", metavar="FILE", help="Accepted findings; by default DIR/lab-accepted.yml."),
]
Markdown = Annotated[
    str | None, Option("--markdown", metavar="FILE", help="Write the result as Markdown.")
]
Html = Annotated[
    str | None, Option("--html", metavar="FILE", help="Write the result as one offline web page.")
]
Offline = Annotated[bool, Option("--offline", help="Use only what the cache holds.")]
AllowUnconfined = Annotated[
    bool,
    Option(
        "--allow-unconfined",
        help="Run provisioners, other providers and local Ansible tasks, with your rights.",
    ),
]
Timeout = Annotated[
    float, Option(metavar="SECONDS", min=0.001, help="Give up on a run after this long.")
]
