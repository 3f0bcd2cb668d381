# Prometheus alert rules. They expect the nodes to be scraped as the job "doorbuster".
groups:
  - name: doorbuster
    rules:
      - alert: DoorbusterNodeDown
        expr: up{job="doorbuster"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped"
          description: Check the process, and the token in the scrape configuration.

      - alert: DoorbusterLedgerDown
        expr: doorbuster_ledger_up == 0
        for: 15s
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach the database, or cannot write to it"
          description: It grants nothing and answers 503. It recovers when the database does.

      - alert: DoorbusterWritesFailing
        expr: increase(doorbuster_write_failures_total{cause=~"unwritable|outage"}[2m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "Writes of {{ $labels.instance }} fail: {{ $labels.cause }}"
          description: >-
            Its log has the database's own words. Unwritable means read-only, full, or a missing right.

      - alert: DoorbusterShardDown
        expr: doorbuster_shards_down > 0
        for: 15s
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot use {{ $value }} of the ledger's shards"
          description: Their campaigns answer 503, and the others go on. The node's log names them.

      - alert: DoorbusterLedgerWaiting
        expr: doorbuster_ledger_waiting == 1
        for: 15s
        labels: {severity: critical}
        annotations:
          summary: Nothing is sold, as the ledger waits for nodes to report
          description: >-
            The console's System page names the silent nodes. Bring them back, or give up on them there.

      - alert: DoorbusterLostCommits
        expr: increase(doorbuster_lost_commits_total{outcome="lost"}[15m]) > 0
        labels: {severity: critical}
        annotations:
          summary: The database lost commits that could not be put back
          description: >-
            A campaign is paused with the reason "lost commits". The log of {{ $labels.instance }} has
            the missing range, and docs/failover.md the steps to take before you resume it.

      - alert: DoorbusterFailover
        expr: |
          increase(doorbuster_failovers_total[15m]) > 0
            or increase(doorbuster_lost_commits_total{outcome="put_back"}[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} found the ledger on a new server, or put commits back"
          description: >-
            The console's System page and Log say what was put back, and what was not.

      - alert: DoorbusterRecovering
        expr: doorbuster_recovering == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is holding writes back"
          description: It waits for the other nodes after a failover, or for a repair. See its log.

      - alert: DoorbusterClockStepped
        expr: increase(doorbuster_clock_steps_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: The database's clock jumped
          description: Correct it at once. A jump that lasts a minute is believed, and can end campaigns.

      - alert: DoorbusterUndecided
        expr: |
          sum(rate(doorbuster_requests_total{outcome=~"unavailable|outcome_unknown"}[1m]))
            / sum(rate(doorbuster_requests_total[1m])) > 0.01
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of claims and draws get 503"
          description: The ledger is down or overloaded. Look at its queue and at the database.

      - alert: DoorbusterOutcomeUnknown
        expr: sum(increase(doorbuster_requests_total{outcome="outcome_unknown"}[5m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Some callers were not told whether their claim was committed
          description: Check that the shop repeats those requests with the same key.

      - alert: DoorbusterRedisDown
        expr: doorbuster_degraded == 1
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot use Redis"
          description: >-
            It is down, or refuses the scripts; the node's log says which. Sales go on through the
            ledger. Each rate-limit policy follows its whenRedisDown.

      - alert: DoorbusterSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(doorbuster_latency_seconds_bucket[1m]))) > 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: One in a hundred waiting claims and draws takes over a second
          description: Look at the database's commit time and at the ledger's queue.

      - alert: DoorbusterDeliveryBehind
        expr: max by (subscription) (doorbuster_subscription_lag_seconds) > 120
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.subscription }} is {{ $value | humanizeDuration }} behind"
          description: Its receiver is down or slow. The events wait in the ledger.

      - alert: DoorbusterInternalErrors
        # The second half catches the first failure, at which the series is born.
        expr: |
          increase(doorbuster_http_requests_total{status="500"}[5m]) > 0
            or (doorbuster_http_requests_total{status="500"}
              unless doorbuster_http_requests_total{status="500"} offset 5m)
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.method }} {{ $labels.route }} answered 500"
          description: "The log of {{ $labels.instance }} has the cause."
