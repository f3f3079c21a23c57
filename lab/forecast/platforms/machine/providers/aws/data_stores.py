"""The resources that hold data outside a machine's disks, and what protects that data.

The provider describes each attribute on the resource's page in website/docs/r.
"""

from collections.abc import Callable, Mapping
from typing import Any

from lab.forecast.platforms.machine.rules import DataStore, force_destroy

Attributes = Mapping[str, Any]
Safeguard = Callable[[Attributes], str | None]


def _protected_by(attribute: str, otherwise: Safeguard = lambda before: None) -> Safeguard:
    def describe(before: Attributes) -> str | None:
        if before.get(attribute) in (True, "ACTIVE"):
            return f"{attribute} is on, so the apply fails instead of deleting it"
        return otherwise(before)

    return describe


def _snapshot_unless_skipped(before: Attributes) -> str:
    # rds/instance.go and rds/cluster.go
    if before.get("skip_final_snapshot"):
        return "skip_final_snapshot is true, so no final snapshot is taken"
    if name := before.get("final_snapshot_identifier"):
        return f'the final snapshot "{name}" is taken first'
    return "neither skip_final_snapshot nor final_snapshot_identifier is set, so the apply fails"


def _db_instance(before: Attributes) -> str:
    if source := before.get("replicate_source_db"):
        return f"it is a read replica of {source}"
    return _snapshot_unless_skipped(before)


def _snapshot_named_by(attribute: str) -> Safeguard:
    def describe(before: Attributes) -> str:
        if name := before.get(attribute):
            return f'the final snapshot "{name}" is taken first'
        return f"{attribute} is not set, so no final snapshot is taken"

    return describe


def _final_backup(before: Attributes) -> str | None:
    if (is_skipped := before.get("skip_final_backup")) is None:
        return None
    if is_skipped:
        return "skip_final_backup is true, so no final backup is taken"
    return "skip_final_backup is false, so a final backup is taken first"


def _force_delete(before: Attributes) -> str:
    # Providers that are too old to have force_delete always delete the images.
    if "force_delete" not in before:
        return "its images are deleted too"
    if before["force_delete"]:
        return "force_delete is true, so its images are deleted too"
    return "force_delete is false, so the apply fails unless it is empty"


def _log_group(before: Attributes) -> str | None:
    if before.get("skip_destroy"):
        return "skip_destroy is true, so Terraform only removes it from the state"
    return _protected_by("deletion_protection_enabled")(before)


def _secret(before: Attributes) -> str:
    days = before.get("recovery_window_in_days")
    if days == 0:
        return "recovery_window_in_days is 0, so it cannot be restored"
    return f"it can be restored for {days or 30} days"


def _key(before: Attributes) -> str:
    days = before.get("deletion_window_in_days") or 30
    return f"the deletion can be cancelled for {days} days; then what it encrypts is unreadable"


def _stores(
    kind: str, *types: str, safeguards: Safeguard = lambda before: None
) -> dict[str, DataStore]:
    return {f"aws_{name}": DataStore(kind, safeguards) for name in types}


DATA_STORES = {
    # Databases
    **_stores(
        "a database", "db_instance", safeguards=_protected_by("deletion_protection", _db_instance)
    ),
    **_stores(
        "a database cluster",
        *("rds_cluster", "docdb_cluster", "neptune_cluster"),
        safeguards=_protected_by("deletion_protection", _snapshot_unless_skipped),
    ),
    **_stores(
        "a database",
        *("lightsail_database", "docdbelastic_cluster", "timestreaminfluxdb_db_instance"),
        *("timestreamwrite_database", "athena_database", "glue_catalog_database", "dsql_cluster"),
    ),
    **_stores(
        "a database",
        *("qldb_ledger", "neptunegraph_graph"),
        safeguards=_protected_by("deletion_protection"),
    ),
    **_stores("a data warehouse", "redshift_cluster", safeguards=_snapshot_unless_skipped),
    **_stores("a data warehouse", "redshiftserverless_namespace"),
    **_stores(
        "a table",
        *("dynamodb_table", "dynamodb_table_replica"),
        safeguards=_protected_by("deletion_protection_enabled"),
    ),
    **_stores("a table", "keyspaces_table", "timestreamwrite_table", "s3tables_table"),
    **_stores("an item of a table", "dynamodb_table_item"),
    **_stores(
        "a cache",
        *("elasticache_cluster", "elasticache_replication_group"),
        safeguards=_snapshot_named_by("final_snapshot_identifier"),
    ),
    **_stores("a cache", "elasticache_serverless_cache"),
    **_stores(
        "a database", "memorydb_cluster", safeguards=_snapshot_named_by("final_snapshot_name")
    ),
    **_stores(
        "a search index",
        *("opensearch_domain", "elasticsearch_domain", "opensearchserverless_collection"),
        *("cloudsearch_domain", "kendra_index"),
    ),
    # Files and objects
    **_stores(
        "a bucket",
        "s3_bucket",
        "s3_directory_bucket",
        "s3tables_table_bucket",
        safeguards=force_destroy,
    ),
    **_stores("a bucket", "s3control_bucket", "lightsail_bucket"),
    **_stores("an object in a bucket", "s3_object", "s3_bucket_object", "s3_object_copy"),
    **_stores("a file system", "efs_file_system", "fsx_ontap_file_system", "fsx_file_cache"),
    **_stores(
        "a file system",
        *("fsx_lustre_file_system", "fsx_openzfs_file_system", "fsx_windows_file_system"),
        *("fsx_ontap_volume", "fsx_openzfs_volume"),
        safeguards=_final_backup,
    ),
    **_stores("an image repository", "ecr_repository", safeguards=_force_delete),
    **_stores("an image repository", "ecrpublic_repository", safeguards=force_destroy),
    **_stores("a repository", "codecommit_repository", "codeartifact_repository"),
    # Backups
    **_stores(
        "a snapshot",
        *("ebs_snapshot", "ebs_snapshot_copy", "ebs_snapshot_import", "db_snapshot"),
        *("db_snapshot_copy", "db_cluster_snapshot", "docdb_cluster_snapshot", "fsx_backup"),
        *("neptune_cluster_snapshot", "redshift_cluster_snapshot", "redshiftserverless_snapshot"),
        *("memorydb_snapshot", "fsx_openzfs_snapshot", "rds_cluster_snapshot_copy"),
    ),
    **_stores("a machine image", "ami", "ami_copy", "ami_from_instance"),
    **_stores("a backup vault", "backup_vault", safeguards=force_destroy),
    **_stores("a backup vault", "glacier_vault", "backup_logically_air_gapped_vault"),
    # Secrets and users
    **_stores("a secret", "secretsmanager_secret", safeguards=_secret),
    **_stores("a version of a secret", "secretsmanager_secret_version"),
    **_stores("a parameter", "ssm_parameter"),
    **_stores(
        "an encryption key",
        *("kms_key", "kms_external_key", "kms_replica_key", "kms_replica_external_key"),
        safeguards=_key,
    ),
    **_stores("a certificate authority", "acmpca_certificate_authority"),
    **_stores("a user pool", "cognito_user_pool", safeguards=_protected_by("deletion_protection")),
    **_stores("an identity pool", "cognito_identity_pool"),
    **_stores("a directory", "directory_service_directory"),
    # A zone can hold records that Terraform does not manage.
    **_stores("a DNS zone", "route53_zone", safeguards=force_destroy),
    # Logs, metrics and messages
    **_stores("a log group", "cloudwatch_log_group", safeguards=_log_group),
    **_stores("a log stream", "cloudwatch_log_stream"),
    **_stores("an archive of events", "cloudwatch_event_archive", "cloudtrail_event_data_store"),
    **_stores("a store of metrics", "prometheus_workspace"),
    **_stores("a queue", "sqs_queue"),
    **_stores("a stream", "kinesis_stream", "kinesis_video_stream"),
    **_stores("a message broker", "mq_broker", "msk_cluster", "msk_serverless_cluster"),
}
