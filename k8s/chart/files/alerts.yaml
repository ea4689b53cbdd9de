# A Prometheus rule file. The chart wraps it in a PrometheusRule.
groups:
  - name: serai
    rules:
      - alert: SeraiHasNoLeader
        expr: max(serai_leader) < 1 or absent(serai_leader)
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "No replica of Serai runs the watches, or none is scraped."}
      - alert: SeraiCannotReadAKind
        expr: serai_cache_readable == 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Serai cannot read {{ $labels.kind }} in the {{ $labels.cluster }} cluster; its log says why."}
      - alert: SeraiKeepsRetrying
        expr: serai_queue_retrying > 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "Passes of {{ $labels.route }} keep failing; `serai trace` shows the step."}
      - alert: SeraiRouteFileIsBroken
        expr: serai_route_file_broken == 1
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.file }} is refused. Its last good version runs, but a new pod will not start."}
      - alert: SeraiWebhookIsSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(serai_webhook_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "One admission in a hundred takes Serai over 250 ms."}
      - alert: SeraiSetIsNotReady
        expr: max by (set) (serai_set_ready) == 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "ConstraintSet {{ $labels.set }} is not in force on every member; its condition Ready says why."}
      - alert: SeraiInvariantDoesNotHold
        expr: max by (invariant) (serai_invariant_holds) == 0
        for: 1m
        labels: {severity: warning}
        annotations: {summary: "Invariant {{ $labels.invariant }} does not hold, or cannot be proved; its condition Holds says why."}
