"""What Prometheus is told. No label names a repository or a person, because the route needs no sign-in."""

from collections.abc import Iterator

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric

from prgate.app.store.tables import Store

DELIVERIES = Counter("prgate_deliveries", "Webhook deliveries, by how they were answered.", ["outcome"])
VERDICTS = Counter("prgate_verdicts", "Verdicts published.", ["verdict"])
JOB_FAILURES = Counter("prgate_job_failures", "Jobs that ended without finishing their work.", ["job"])
JOB_SECONDS = Histogram(
    "prgate_job_seconds", "How long jobs ran.", ["job"], buckets=(0.1, 0.5, 1, 2, 5, 10, 30, 60, 300, 900)
)
STALE_CHECKS = Counter("prgate_stale_checks", "Missing or stale verdicts that a sweep found.")
TAKEOVERS = Counter("prgate_jobs_taken_over", "Jobs taken over from dead workers.")


class _Backlog:
    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        checks, seconds = self._store.checks.backlog()
        deliveries = self._store.deliveries.count_waiting()
        yield GaugeMetricFamily("prgate_deliveries_waiting", "Deliveries that are not yet jobs.", deliveries)
        yield GaugeMetricFamily("prgate_checks_waiting", "Checks that are not current.", checks)
        yield GaugeMetricFamily("prgate_oldest_wait_seconds", "The age of the oldest of those checks.", seconds)


def exposition(store: Store) -> bytes:
    shared = CollectorRegistry()
    shared.register(_Backlog(store))
    return generate_latest(REGISTRY) + generate_latest(shared)
