package dev.drover.component.etcd;

import dev.drover.component.etcd.model.MemberAddress;
import dev.drover.component.etcd.model.MemberChange;
import dev.drover.component.etcd.model.MemberProbe;
import dev.drover.component.etcd.model.RetryableEtcdException;
import dev.drover.component.model.DroverException;
import dev.drover.engine.run.Operation;
import dev.drover.engine.run.OperationGuard;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.apache.camel.Endpoint;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.util.concurrent.CamelThreadFactory;

/**
 * This Camel component provides {@code etcd:OPERATION}, which probes an etcd cluster, changes its members and maintains its database. It
 * keeps no connection between calls.
 */
public final class EtcdComponent extends DefaultComponent {
    private final Function<String, EtcdClientFactory> clientFactories;
    private final OperationGuard guard;
    private final ExecutorService threads =
            Executors.newCachedThreadPool(new CamelThreadFactory("#name#-#counter#", "etcd", true));

    /**
     * Creates the component.
     *
     * @param clientFactories gives the client factory of a namespace. It is called only when an operation runs, so that
     *     a Drover with no EtcdCluster does not load gRPC.
     */
    public EtcdComponent(Function<String, EtcdClientFactory> clientFactories, OperationGuard guard) {
        this.clientFactories = clientFactories;
        this.guard = guard;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        return new EtcdEndpoint(
                uri, this, Operation.named("etcd", remaining, EtcdOperation.values(), parameters), guard);
    }

    List<MemberProbe> inspect(String namespace, List<MemberAddress> memberAddresses) {
        return clientFactories.apply(namespace).probe(memberAddresses, threads).stream()
                .map(EtcdClientFactory.Probed::probe)
                .toList();
    }

    void change(String namespace, EtcdOperation operation, MemberChange change) {
        try (EtcdMemberClient client = clientFactories.apply(namespace).connect(change.through())) {
            client.expectCluster(change.clusterId());
            switch (operation) {
                case ADD -> client.add(change.peerUrl(), change.learner());
                case PROMOTE -> client.promote(change.memberId());
                case REMOVE -> client.remove(change.memberId());
                case MOVE_LEADER -> client.moveLeader(change.memberId());
                case COMPACT -> client.compact();
                case DEFRAGMENT -> client.defragment();
                case DISARM -> client.disarmNoSpace();
                case INSPECT -> throw new IllegalStateException("etcd:inspect changes nothing");
            }
        } catch (RetryableEtcdException e) {
            throw e;
        } catch (DroverException e) {
            throw new DroverException(
                    "etcd:%s of %s failed at member %s: %s"
                            .formatted(
                                    operation.uriName(),
                                    change.memberName(),
                                    change.through().name(),
                                    DroverException.describe(e)),
                    e);
        }
    }

    @Override
    protected void doShutdown() throws Exception {
        threads.shutdownNow();
        super.doShutdown();
    }
}
