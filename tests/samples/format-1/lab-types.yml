format: 1
stateless: acme_monitor acme_alert_*
rules:
  acme-history-shorter:
    change: lowered
    attribute: days
    outcome: erased
    reason: older orders are deleted
    source: https://wiki.example/orders
holds_data:
  acme_ledger: {kind: ledger, holds: orders, rules: [acme-history-shorter]}
