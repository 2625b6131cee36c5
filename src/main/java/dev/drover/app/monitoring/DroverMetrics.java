package dev.drover.app.monitoring;

import dev.drover.capability.ResourceGauge;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.engine.leader.Elections;
import dev.drover.engine.reconcile.ControllerStatistics;
import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.engine.reconcile.ReconcileEngine;
import dev.drover.engine.reconcile.ReconcileReport;
import dev.drover.engine.run.Leadership;
import dev.drover.engine.run.TraceEntry;
import dev.drover.routing.live.RouteReloadStatus;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.apache.camel.component.micrometer.routepolicy.MicrometerRoutePolicyConfiguration;
import org.apache.camel.component.micrometer.routepolicy.MicrometerRoutePolicyFactory;
import org.apache.camel.spi.RoutePolicyFactory;

/**
 * Registers Drover's metrics with Micrometer. No label value comes from a resource, so the number of series stays
 * bounded: labels name things such as a kind, a capability, an operation or a route.
 */
record DroverMetrics(
        ReconcileEngine engine,
        ReconcileComponent reconcileComponent,
        Elections elections,
        Supplier<RouteReloadStatus> reloadStatus,
        List<ResourceGauge> resourceGauges)
        implements MeterBinder {
    private static final Duration[] RECONCILE_BUCKETS = LongStream.of(10, 50, 250, 1_000, 5_000, 30_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    /** Returns the factory that adds Camel's own metrics to each route. */
    static RoutePolicyFactory routeMetricsFactory(MeterRegistry meters) {
        MicrometerRoutePolicyConfiguration configuration = new MicrometerRoutePolicyConfiguration();
        configuration.setContextEnabled(false);
        configuration.setExchangesSucceeded(false);
        configuration.setExchangesTotal(false);
        configuration.setExternalRedeliveries(false);
        MicrometerRoutePolicyFactory factory = new MicrometerRoutePolicyFactory();
        factory.setMeterRegistry(meters);
        factory.setPolicyConfiguration(configuration);
        return factory;
    }

    @Override
    public void bindTo(MeterRegistry meters) {
        KubeCluster cluster = engine.cluster();
        gauge(meters, "watches", Tags.empty(), "Watches on Drover's own cluster", cluster::watchCount);
        gauge(meters, "watches.down", Tags.empty(), "Watches that are not connected", cluster::disconnectedWatches);
        gauge(
                meters,
                "routes.faults",
                Tags.empty(),
                "Errors that keep the folder of routes from becoming active",
                () -> reloadStatus.get().faults().size());
        String changes = "Changes to the folder of routes";
        counter(
                meters,
                "routes.changes",
                Tags.of("outcome", "applied"),
                changes,
                () -> reloadStatus.get().applied());
        counter(
                meters,
                "routes.changes",
                Tags.of("outcome", "refused"),
                changes,
                () -> reloadStatus.get().refused());
        elections.onEachElection(leadership -> bind(meters, leadership));
        Set<ResourceType> bound = ConcurrentHashMap.newKeySet();
        reconcileComponent.onKind(type -> {
            if (bound.add(type)) {
                bind(meters, type);
            }
        });
        reconcileComponent.onReconcile((primary, resource, report) -> record(meters, resource.kind(), report));
    }

    private static void bind(MeterRegistry meters, Leadership leadership) {
        Tags tags = Tags.of(
                "capability",
                leadership.role().capability(),
                "shard",
                leadership.role().shard());
        gauge(
                meters,
                "leader",
                tags,
                "1 if this replica leads",
                () -> leadership.role().leading() ? 1 : 0);
        gauge(
                meters,
                "paused",
                tags,
                "1 if the capability is paused",
                () -> leadership.role().paused() ? 1 : 0);
    }

    private void bind(MeterRegistry meters, ResourceType type) {
        Tags tags = Tags.of("kind", type.kind());
        Supplier<ControllerStatistics> statistics = () -> reconcileComponent.statistics(type);
        gauge(
                meters,
                "queue.depth",
                tags,
                "Resources that are due for a reconcile",
                () -> statistics.get().queued());
        gauge(
                meters,
                "queue.oldest.wait.seconds",
                tags,
                "How long the oldest queued resource has been due",
                () -> seconds(statistics.get().oldestWait()));
        gauge(
                meters,
                "running",
                tags,
                "Reconciles in progress",
                () -> statistics.get().running());
        gauge(
                meters,
                "retrying",
                tags,
                "Resources that wait for a retry with back-off",
                () -> statistics.get().retrying());
        counter(
                meters,
                "retries",
                tags,
                "Retries that were scheduled",
                () -> statistics.get().retries());
        gauge(
                meters,
                "watch.age.seconds",
                tags,
                "Time since the kind's watch last delivered a change",
                () -> seconds(engine.cluster().fullCache(type).watchAge()));
        resourceGauges.stream()
                .filter(declared -> declared.kind().equals(type.kind()))
                .forEach(declared -> gauge(
                        meters,
                        declared.name(),
                        Tags.empty(),
                        declared.help(),
                        () -> declared.value()
                                .applyAsDouble(engine.cluster().fullCache(type).listKept(/* namespace= */ ""))));
        for (ReconcileResult.Level level : ReconcileResult.Level.values()) {
            gauge(
                    meters,
                    "resources",
                    tags.and("outcome", outcomeLabel(level)),
                    "Resources, by the outcome of their last reconcile",
                    () -> statistics.get().resources().getOrDefault(level, 0L));
        }
    }

    private static void record(MeterRegistry meters, String kind, ReconcileReport report) {
        Timer.builder("drover.runs")
                .description("Reconciles of resources")
                .tags("kind", kind, "outcome", report.outcome())
                .serviceLevelObjectives(RECONCILE_BUCKETS)
                .register(meters)
                .record(report.millis(), TimeUnit.MILLISECONDS);
        report.trace().stream()
                .filter(TraceEntry::isCall)
                .forEach(call -> Timer.builder("drover.effects")
                        .description("Side effects of reconciles")
                        .tags(
                                "operation",
                                call.operation(),
                                "outcome",
                                call.kind() == TraceEntry.Kind.EFFECT ? "done" : "undone")
                        .register(meters)
                        .record(call.micros(), TimeUnit.MICROSECONDS));
    }

    private static void gauge(MeterRegistry meters, String name, Tags tags, String help, Supplier<Number> value) {
        Gauge.builder("drover." + name, value).description(help).tags(tags).register(meters);
    }

    /**
     * Registers a counter. Micrometer keeps only a weak reference to a counter's source object, and the counter stops
     * when that object is garbage-collected. The registry is therefore passed as the source object, since it outlives
     * the counter.
     */
    private static void counter(MeterRegistry meters, String name, Tags tags, String help, Supplier<Number> value) {
        FunctionCounter.builder("drover." + name, meters, unused -> value.get().doubleValue())
                .description(help)
                .tags(tags)
                .register(meters);
    }

    private static String outcomeLabel(ReconcileResult.Level level) {
        return level.name().toLowerCase(Locale.ROOT);
    }

    static double seconds(Duration time) {
        return time.toMillis() / 1000.0;
    }
}
