package dev.drover.app.monitoring;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.engine.leader.Election;
import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.engine.reconcile.ReconcileEngine;
import dev.drover.status.ResourceHealth;
import dev.drover.status.RowFilter;
import dev.drover.status.StatusIndex;
import dev.drover.status.StatusRow;
import io.hawt.jmx.JMXSecurityMBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/** Registers Drover's own MBeans: one for each kind, one for each capability, and the console's permissions. */
record DroverMBeans(ReconcileEngine engine, ReconcileComponent reconcile, StatusIndex index) {
    static final String DOMAIN = "dev.drover";

    void add(ResourceType type) {
        register(DOMAIN + ":type=kinds,name=" + type.name(), new KindBean(type, engine, reconcile, index));
    }

    void add(Election election) {
        register(DOMAIN + ":type=capabilities,name=" + election.role().capability(), new CapabilityBean(election));
    }

    void addConsolePermissions() throws JMException {
        register(ConsolePermissions.NAME, new StandardMBean(new ConsolePermissions(), JMXSecurityMBean.class));
    }

    private static void register(String name, Object bean) {
        try {
            ObjectName objectName = new ObjectName(name);
            if (!ManagementFactory.getPlatformMBeanServer().isRegistered(objectName)) {
                ManagementFactory.getPlatformMBeanServer().registerMBean(bean, objectName);
            }
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * Runs an operation, and rethrows a {@link DroverException} as a JDK exception. A JMX client does not have Drover's
     * classes, so it could not deserialise the original exception.
     */
    private static void runWithJdkExceptions(Runnable operation) {
        try {
            operation.run();
        } catch (DroverException e) {
            throw new IllegalStateException(DroverException.describe(e));
        }
    }

    private record KindBean(ResourceType type, ReconcileEngine engine, ReconcileComponent component, StatusIndex index)
            implements KindMXBean {
        private static final int MAX_NAMES = 1000;

        @Override
        public int getStalled() {
            return find(ResourceHealth.Stalled, /* limit= */ 0).total();
        }

        @Override
        public List<String> getStalledNames() {
            return find(ResourceHealth.Stalled, MAX_NAMES).rows().stream()
                    .map(StatusRow::path)
                    .toList();
        }

        @Override
        public int getNotReady() {
            return find(ResourceHealth.NotReady, /* limit= */ 0).total();
        }

        private StatusIndex.Matches find(ResourceHealth health, int limit) {
            return index.find(
                    new RowFilter(type.name(), /* namespace= */ "", Optional.of(health), /* words= */ ""),
                    /* offset= */ 0,
                    limit);
        }

        @Override
        public String getCapability() {
            return engine.leadershipOf().apply(type).role().capability();
        }

        @Override
        public int getQueueDepth() {
            return component.statistics(type).queued();
        }

        @Override
        public double getOldestWaitSeconds() {
            return DroverMetrics.seconds(component.statistics(type).oldestWait());
        }

        @Override
        public int getRunning() {
            return component.statistics(type).running();
        }

        @Override
        public int getRetrying() {
            return component.statistics(type).retrying();
        }

        @Override
        public long getRetries() {
            return component.statistics(type).retries();
        }

        @Override
        public double getWatchAgeSeconds() {
            return DroverMetrics.seconds(engine.cluster().fullCache(type).watchAge());
        }

        @Override
        public void reconcile(String namespace, String name) {
            runWithJdkExceptions(() -> component.trigger(
                    type.name(), Objects.toString(namespace, ""), Objects.toString(name, ""), "a request through JMX"));
        }
    }

    private record CapabilityBean(Election election) implements CapabilityMXBean {
        @Override
        public String getShard() {
            return election.role().shard();
        }

        @Override
        public String getReplica() {
            return election.role().replica();
        }

        @Override
        public String getLeader() {
            return election.role().leader();
        }

        @Override
        public boolean isLeading() {
            return election.role().leading();
        }

        @Override
        public boolean isPaused() {
            return election.role().paused();
        }

        @Override
        public void pause() {
            runWithJdkExceptions(() -> election.setPaused(true));
        }

        @Override
        public void resume() {
            runWithJdkExceptions(() -> election.setPaused(false));
        }
    }
}
