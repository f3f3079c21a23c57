"""Options that several commands share."""

from typing import Annotated

from typer import Option

Json = Annotated[
    str | None,
    Option("--json", metavar="FILE", help="Write the result as JSON. Use - for standard output."),
]
Variables = Annotated[
    list[str] | None, Option("--var", metavar="NAME=VALUE", help="Set a Terraform variable.")
]
VariableFiles = Annotated[
    list[str] | None,
    Option("--var-file", metavar="FILE", help="Read Terraform variables from a file."),
]
Tool = Annotated[
    str | None,
    Option(
        "--tool",
        metavar="TOOL",
        help="The Terraform to run: terraform@1.9.8, tofu@1.11.5 or a path. By default, "
        "OpenTofu if the project uses it, and otherwise Terraform.",
    ),
]
Tools = Annotated[
    list[str] | None,
    Option(
        "--tool",
        metavar="TOOL",
        help="The Terraform to run: terraform@1.9.8, tofu@1.11.5 or a path. Can be repeated.",
    ),
]
Providers = Annotated[
    list[str] | None,
    Option(
        "--provider",
        metavar="NAME@VERSION",
        help="A provider version, such as docker@3.0.2, or a range, such as docker@3.0..4.2.",
    ),
]
Types = Annotated[
    str | None,
    Option(
        "--types",
        metavar="FILE",
        help="Your own classification of resource types. By default, lab-types.yml in the "
        "root module.",
    ),
]
Accept = Annotated[
    str | None,
    Option(
        "--accept",
        metavar="FILE",
        help="A file that lists findings that should not fail the command. By default, "
        "DIR/lab-accepted.yml.",
    ),
]
Markdown = Annotated[
    str | None,
    Option(
        "--markdown",
        metavar="FILE",
        help="Write the result as Markdown. Use - for standard output.",
    ),
]
Html = Annotated[
    str | None,
    Option("--html", metavar="FILE", help="Write the result as a self-contained HTML page."),
]
Offline = Annotated[bool, Option("--offline", help="Download nothing; use only the cache.")]
Workspace = Annotated[
    str | None,
    Option(
        "--workspace",
        metavar="NAME",
        help="The value of terraform.workspace. By default, the workspace that you have selected.",
    ),
]
Seed = Annotated[
    str | None,
    Option(
        "--seed",
        metavar="DIR",
        help="A root module to apply to the AWS emulator first, to create what look-ups need.",
    ),
]
Allow = Annotated[
    list[str] | None,
    Option(
        "--allow",
        metavar="KIND|ADDRESS",
        help="Allow one kind of thing that reaches outside the run, such as network, provisioners "
        "or sockets, or allow everything for one resource or module. Can be repeated.",
    ),
]
AllowUnconfined = Annotated[
    bool,
    Option(
        "--allow-unconfined",
        help="Allow everything that reaches outside the run, such as the network, provisioners, "
        "other providers and local Ansible tasks. They run with your permissions.",
    ),
]
Fix = Annotated[
    str | None,
    Option(
        "--fix",
        metavar="FILE",
        help="Write the moved blocks that keep renamed resources to this new file.",
    ),
]
State = Annotated[
    str | None,
    Option(
        "--state",
        metavar="FILE",
        help="Plan this state, from `terraform state pull`. By default, the local state.",
    ),
]
Live = Annotated[
    bool,
    Option(
        "--live",
        help="Read the state from your backend, and plan with your own credentials and any "
        "provider. The lab applies nothing there, and takes no lock.",
    ),
]
Skip = Annotated[
    list[str] | None,
    Option(
        "--skip",
        metavar="state|copy",
        help="Leave out the plans of the real state, or the applies of a copy.",
    ),
]
VaultIds = Annotated[
    list[str] | None,
    Option(
        metavar="[LABEL@]SOURCE", help='Get a Vault password from a file, a script or "prompt".'
    ),
]
Diff = Annotated[
    bool, Option("--diff", help="Show diffs of small text files, which may contain secrets.")
]
Timeout = Annotated[
    float, Option(metavar="SECONDS", min=0.001, help="Stop a run that takes longer than this.")
]
