"""The resource types that hold only what Terraform put there. A type not listed is a finding.

A glob covers a whole service only if no resource of that service holds data.
"""

_NETWORKS = """
    vpc vpc_dhcp_* vpc_endpoint vpc_endpoint_* vpc_ipv?_cidr_block_association vpc_peering_*
    vpc_security_group_* vpc_block_public_access_* subnet default_* route route_table
    route_table_association main_route_table_association security_group security_group_rule
    network_acl network_acl_* internet_gateway internet_gateway_attachment
    egress_only_internet_gateway nat_gateway nat_gateway_eip_association customer_gateway vpn_*
    ec2_transit_gateway ec2_transit_gateway_* ec2_client_vpn_* ec2_managed_prefix_list
    ec2_managed_prefix_list_entry ec2_subnet_cidr_reservation ec2_traffic_mirror_*
    ec2_instance_connect_endpoint eip eip_association eip_domain_name network_interface
    network_interface_* flow_log networkfirewall_* route53_record route53_health_check
    route53_query_log route53_resolver_* route53_zone_association
    route53_vpc_association_authorization
"""
_LOAD_BALANCERS = """
    lb lb_* alb alb_* elb elb_attachment load_balancer_* app_cookie_stickiness_policy
    proxy_protocol_policy globalaccelerator_* cloudfront_distribution cloudfront_*_policy
    cloudfront_function cloudfront_origin_access_* waf_* wafregional_* wafv2_* api_gateway_*
    apigatewayv2_* acm_certificate_validation
"""
_ACCESS = """
    iam_* key_pair kms_alias kms_grant kms_key_policy ram_* ssoadmin_*_attachment
    ssoadmin_permission_set ssoadmin_permission_set_inline_policy ssoadmin_account_assignment
    organizations_policy organizations_policy_attachment secretsmanager_secret_policy
    secretsmanager_secret_rotation cognito_user_pool_domain cognito_resource_server
"""
_COMPUTE = """
    launch_template launch_configuration placement_group volume_attachment ec2_instance_state
    ec2_tag ec2_instance_metadata_defaults ami_launch_permission snapshot_create_volume_permission
    ebs_default_kms_key ebs_encryption_by_default ebs_snapshot_block_public_access
    autoscaling_attachment autoscaling_group_tag autoscaling_lifecycle_hook autoscaling_notification
    autoscaling_policy autoscaling_schedule autoscaling_traffic_source_attachment appautoscaling_*
    ecs_task_definition ecs_cluster_capacity_providers eks_access_entry
    eks_access_policy_association eks_identity_provider_config eks_pod_identity_association
    lambda_alias lambda_event_source_mapping lambda_function_* lambda_permission
    lambda_layer_version_permission lambda_provisioned_concurrency_config ssm_association
    ssm_document ssm_maintenance_window ssm_maintenance_window_* ssm_patch_*
"""
_SETTINGS_OF_DATA_STORES = """
    s3_bucket_accelerate_configuration s3_bucket_analytics_configuration
    s3_bucket_cors_configuration s3_bucket_intelligent_tiering_configuration
    s3_bucket_lifecycle_configuration s3_bucket_object_lock_configuration
    s3_bucket_replication_configuration s3_bucket_request_payment_configuration
    s3_bucket_server_side_encryption_configuration s3_bucket_website_configuration s3_bucket_acl
    s3_bucket_inventory s3_bucket_logging s3_bucket_metric s3_bucket_notification
    s3_bucket_ownership_controls s3_bucket_policy s3_bucket_versioning s3_bucket_public_access_block
    s3_account_public_access_block s3_access_point *_subnet_group *_parameter_group db_option_group
    db_event_subscription db_proxy db_proxy_* db_instance_role_association rds_cluster_endpoint
    rds_cluster_role_association efs_access_point efs_backup_policy efs_file_system_policy
    efs_mount_target ecr_lifecycle_policy ecr_registry_policy ecr_repository_policy
    ecr_registry_scanning_configuration dynamodb_resource_policy dynamodb_tag
    elasticsearch_domain_policy opensearch_domain_policy backup_plan backup_selection
    backup_vault_notifications backup_vault_policy dlm_lifecycle_policy sqs_queue_policy
    sqs_queue_redrive_*policy
"""
_MONITORING = """
    cloudwatch_metric_alarm cloudwatch_composite_alarm cloudwatch_dashboard cloudwatch_event_rule
    cloudwatch_event_target cloudwatch_event_permission cloudwatch_event_bus_policy
    cloudwatch_log_metric_filter cloudwatch_log_resource_policy cloudwatch_log_subscription_filter
    cloudwatch_query_definition scheduler_schedule sns_topic_policy sns_topic_subscription
    budgets_budget config_config_rule resourcegroups_group
"""

WITHOUT_DATA = [
    f"aws_{pattern}"
    for patterns in (
        _NETWORKS,
        _LOAD_BALANCERS,
        _ACCESS,
        _COMPUTE,
        _SETTINGS_OF_DATA_STORES,
        _MONITORING,
    )
    for pattern in patterns.split()
]
