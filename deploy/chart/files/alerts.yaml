groups:
  - name: drover
    rules:
      - alert: DroverIsDown
        expr: absent(drover_leader)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica of Drover is being scraped.
          runbook_url: docs/reference/alerts.md#droverisdown
      - alert: DroverHasNoLeader
        expr: max by (job, capability, shard) (drover_leader) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Nobody leads {{ $labels.capability }} in shard {{ $labels.shard }}.
          runbook_url: docs/reference/alerts.md#droverhasnoleader
      - alert: DroverIsPaused
        expr: max by (job, capability) (drover_paused) == 1
        for: 4h
        labels: {severity: warning}
        annotations:
          summary: The work on {{ $labels.capability }} has been paused for four hours.
          runbook_url: docs/reference/alerts.md#droverispaused
      - alert: DroverRoutesAreRefused
        expr: max by (job) (drover_routes_faults) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A change to the routes was refused, and is not active.
          runbook_url: docs/reference/alerts.md#droverroutesarerefused
      - alert: DroverWatchIsDown
        expr: drover_watches_down > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot watch all that it needs."
          runbook_url: docs/reference/alerts.md#droverwatchisdown
      - alert: DroverQueueIsSlow
        expr: max by (job, kind) (drover_queue_oldest_wait_seconds) > 300
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A {{ $labels.kind }} has waited more than five minutes to be reconciled.
          runbook_url: docs/reference/alerts.md#droverqueueisslow
      - alert: DroverResourcesAreFailing
        expr: sum by (job, kind) (drover_resources{outcome="failed"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} of kind {{ $labels.kind }} keep failing."
          runbook_url: docs/reference/alerts.md#droverresourcesarefailing
      - alert: DroverResourcesAreStalled
        expr: sum by (job, kind) (drover_resources{outcome="stalled"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} of kind {{ $labels.kind }} wait for someone to act."
          runbook_url: docs/reference/alerts.md#droverresourcesarestalled
      - alert: DroverEtcdBackupIsOverdue
        expr: max by (job) (drover_etcd_backups_overdue) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} of the periodic etcd backups have missed a snapshot."
          runbook_url: docs/reference/alerts.md#droveretcdbackupisoverdue
      - alert: DroverClusterIsUnreachable
        expr: max by (job) (drover_clusters_unreachable) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} of the clusters that Drover has built do not answer."
          runbook_url: docs/reference/alerts.md#droverclusterisunreachable
      - alert: DroverClusterCertificatesExpire
        expr: min by (job) (drover_clusters_certificates_expiry_seconds) - time() < 30 * 24 * 3600
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: A certificate of a cluster expires within 30 days.
          runbook_url: docs/reference/alerts.md#droverclustercertificatesexpire
