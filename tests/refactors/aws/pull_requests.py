"""Ten pull requests on the project in shop/. Each edits the files, and returns the right answer."""

import re
import textwrap

from tests.refactors.answer import Answer

PULL_REQUESTS = {}
_ZONES = ("us-east-1a", "us-east-1b", "us-east-1c")


def pull_request(function):
    PULL_REQUESTS[function.__name__] = function
    return function


class Checkout:
    def __init__(self, root, addresses):
        self.root, self.addresses = root, addresses

    def replace(self, old, new):
        files = [file for file in self.root.rglob("*.tf") if old in file.read_text()]
        assert files, f"no file has {old}"
        for file in files:
            file.write_text(file.read_text().replace(old, new))

    def rename(self, type_, old, new):
        for file in self.root.glob("*.tf"):
            text = file.read_text().replace(f'"{type_}" "{old}"', f'"{type_}" "{new}"')
            file.write_text(text.replace(f"{type_}.{old}.", f"{type_}.{new}."))

    def take(self, name):
        text = (self.root / name).read_text()
        (self.root / name).unlink()
        return text

    def write(self, name, *texts):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text("\n".join(map(textwrap.dedent, texts)))

    def answer(self, moves, replaced="", origin=None, is_shift=False):
        """`moves` has a new address, or None, for each pattern of old addresses."""
        belongs, causes = {address: address for address in self.addresses}, {}
        for pattern, new in moves.items():
            found = list(filter(None, (re.fullmatch(pattern, old) for old in self.addresses)))
            assert found, f"no address is like {pattern}"
            for old in found:
                belongs[old[0]] = old.expand(new) if new else None
                causes[old[0]] = {"index-shift" if is_shift else "renamed" if new else "removed"}
        doomed = frozenset(old for old in self.addresses if re.fullmatch(replaced, old))
        for old in self.addresses:
            # What stays in its place may be replaced because it refers to something that moves.
            causes.setdefault(old, {"attribute"} if old in doomed else {"attribute", "renamed"})
        origins = {old: origin or old for old in doomed}
        return Answer(belongs, doomed, causes=causes, origins=origins)


@pull_request
def rename_a_table(code):
    code.rename("aws_dynamodb_table", "orders", "purchases")
    return code.answer({"aws_dynamodb_table.orders": "aws_dynamodb_table.purchases"})


@pull_request
def move_both_buckets_into_modules(code):
    for name in ("uploads", "exports"):
        resources = code.take(f"{name}.tf").replace("local.", "var.")
        code.write(
            f"modules/{name}/main.tf",
            'variable "name" {}\nvariable "tags" {}\n',
            resources.replace(f'"{name}" {{', '"this" {').replace(f".{name}.", ".this."),
            'output "arn" { value = aws_s3_bucket.this.arn }\n',
        )
        code.write(
            f"{name}.tf",
            f"""
            module "{name}_bucket" {{
              source = "./modules/{name}"
              name   = local.name
              tags   = local.tags
            }}
            """,
        )
    code.replace("aws_s3_bucket.uploads.arn", "module.uploads_bucket.arn")
    return code.answer({r"(\w+)\.(uploads|exports)": r"module.\2_bucket.\1.this"})


@pull_request
def key_the_subnets_by_zone(code):
    subnets = code.take("network.tf")
    subnets = re.sub(r"count += length\(var.zones\)", "for_each = toset(var.zones)", subnets)
    code.write("network.tf", subnets)
    code.replace("var.zones[count.index]", "each.key")
    code.replace("8, count.index", "8, index(var.zones, each.key)")
    code.replace("aws_subnet.private[count.index]", "aws_subnet.private[each.key]")
    for number in (0, 1):
        code.replace(f"aws_subnet.private[{number}]", f'aws_subnet.private["{_ZONES[number]}"]')
    return code.answer(
        {rf"(.*\.private)\[{n}\]": rf'\1["{zone}"]' for n, zone in enumerate(_ZONES)}
    )


@pull_request
def retire_the_first_worker(code):
    code.replace('"ingest", ', "")
    counted = r"(.*\.(?:worker|scratch))"
    moves = {rf"{counted}\[0\]": None, rf"{counted}\[1\]": r"\1[0]", rf"{counted}\[2\]": r"\1[1]"}
    return code.answer(moves, is_shift=True)


@pull_request
def add_a_tenant_in_alphabetical_order(code):
    code.replace('"acme", ', '"acme", "contoso", ')
    moves = {rf"(.*\.tenant)\[{n}\]": rf"\1[{n + 1}]" for n in (1, 2)}
    return code.answer(moves, is_shift=True)


@pull_request
def make_one_module_of_the_queues(code):
    code.write(
        "modules/queue/main.tf",
        """
        variable "name" {}

        resource "aws_sqs_queue" "dead_letters" {
          name = "${var.name}-failed"
        }

        resource "aws_sqs_queue" "this" {
          name = var.name
          redrive_policy = jsonencode({
            deadLetterTargetArn = aws_sqs_queue.dead_letters.arn
            maxReceiveCount     = 5
          })
        }
        """,
    )
    code.write(
        "queues.tf",
        """
        module "queue" {
          source   = "./modules/queue"
          for_each = toset(["emails", "payments", "refunds"])
          name     = "${local.name}-${each.key}"
        }
        """,
    )
    return code.answer(
        {
            r"aws_sqs_queue.([a-z]+)": r'module.queue["\1"].aws_sqs_queue.this',
            r"aws_sqs_queue.([a-z]+)_failed": r'module.queue["\1"].aws_sqs_queue.dead_letters',
        }
    )


@pull_request
def move_the_network_into_nested_modules(code):
    inputs = 'variable "name" {}\nvariable "tags" {}\nvariable "zones" {}\n'
    code.write(
        "modules/network/firewall/main.tf",
        'variable "name" {}\nvariable "vpc_id" {}\n',
        code.take("firewall.tf").replace("local.", "var.").replace("aws_vpc.main.id", "var.vpc_id"),
        """
        output "ids" {
          value = {
            workers = aws_security_group.workers.id
            bastion = aws_security_group.bastion.id
          }
        }
        """,
    )
    code.write(
        "modules/network/main.tf",
        inputs,
        code.take("network.tf").replace("local.", "var."),
        """
        module "firewall" {
          source = "./firewall"
          name   = var.name
          vpc_id = aws_vpc.main.id
        }

        output "subnets" { value = aws_subnet.private[*].id }
        output "groups" { value = module.firewall.ids }
        """,
    )
    machines = code.take("machines.tf")
    machines = re.sub(r"aws_subnet.private(\[\d\]).id", r"module.network.subnets\1", machines)
    machines = re.sub(r"aws_security_group.(\w+).id", r"module.network.groups.\1", machines)
    code.write("machines.tf", machines)
    code.write(
        "network.tf",
        """
        module "network" {
          source = "./modules/network"
          name   = local.name
          tags   = local.tags
          zones  = var.zones
        }
        """,
    )
    return code.answer(
        {
            r"aws_(vpc|subnet|route_table).*": r"module.network.\g<0>",
            r"aws_security_group.*": r"module.network.module.firewall.\g<0>",
        }
    )


@pull_request
def rename_the_logging_module_and_take_the_audit_log_out(code):
    module = code.take("modules/logging/main.tf")
    rest, header, audit = module.partition('resource "aws_cloudwatch_log_group" "audit"')
    code.write("modules/logging/main.tf", rest)
    code.write("audit.tf", header + audit)
    code.replace('module "logs" {', 'module "observability" {\n  count = 1')
    return code.answer(
        {
            r"module.logs.(.*service.*)": r"module.observability[0].\1",
            r"module.logs.(.*audit)": r"\1",
        }
    )


@pull_request
def rename_the_role_and_start_a_new_generation_of_uploads(code):
    for type_ in ("role", "policy", "role_policy_attachment", "instance_profile"):
        code.rename(f"aws_iam_{type_}", "app", "worker")
    code.replace('generation = "1"', 'generation = "2"')
    moves = {r"(aws_iam_\w+).app": r"\1.worker"}
    return code.answer(moves, replaced=r"\w+\.uploads", origin="random_id.uploads")


@pull_request
def swap_the_exports_for_another_bucket_and_change_a_key(code):
    code.write("invoices.tf", code.take("exports.tf").replace("exports", "invoices"))
    code.replace('"token"', '"session_id"')
    code.rename("aws_instance", "bastion", "jump_host")
    moves = {r"\w+\.exports": None, "aws_instance.bastion": "aws_instance.jump_host"}
    return code.answer(moves, replaced="aws_dynamodb_table.sessions")
