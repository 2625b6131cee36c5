package dev.drover.engine.reconcile;

import dev.drover.component.kube.cache.FullyCachedObjects;
import dev.drover.component.model.dependency.Dependencies;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.object.ShardLabels;
import dev.drover.engine.run.Leadership;
import dev.drover.engine.run.LeadershipTerm;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.ReconcileTrigger;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a resource with one shard at a time. A shard is a group of replicas that reconciles the resources whose shard
 * label names it. When the resource's label names another shard, the shard that holds the resource hands it over, but
 * only after that shard's background work on the resource has ended. The new shard waits for the handover, unless the
 * old shard has no leader.
 */
public final class ShardAssignment {
    private static final Logger LOG = LoggerFactory.getLogger(ShardAssignment.class);
    private static final Duration RECHECK_DELAY = Duration.ofSeconds(1);

    private final Controller controller;

    ShardAssignment(Controller controller) {
        this.controller = controller;
    }

    /**
     * Selects the resources that a shard need not cache: those that another shard holds and is to keep. A resource that
     * depends on others is always cached, because it holds up their deletion in any shard.
     */
    public static Predicate<KubeObject> ofOtherShards(String thisShard) {
        return resource -> {
            String requestedShard = ShardLabels.requestedBy(resource);
            return !requestedShard.equals(thisShard)
                    && holderOf(resource).equals(Optional.of(requestedShard))
                    && Dependencies.readablyDeclaredBy(resource).isEmpty()
                    && Dependencies.impliedBy(resource).isEmpty();
        };
    }

    /**
     * Returns whether this shard may reconcile the resource now. If it may not, this call takes the shard's next step
     * in the handover.
     */
    boolean admits(KubeObject resource, ReconcileTrigger trigger, LeadershipTerm term) {
        Leadership leadership = controller.leadership();
        String thisShard = leadership.role().shard();
        String requestedShard = ShardLabels.requestedBy(resource);
        Optional<String> holder = holderOf(resource);
        if (!requestedShard.equals(thisShard)) {
            if (holder.equals(Optional.of(thisShard))) {
                handOver(resource, trigger, term);
            }
            return false;
        }
        if (holder.orElse(ShardLabels.DEFAULT).equals(thisShard)) {
            return true;
        }
        if (holder.filter(leadership::hasLeader).isPresent()) {
            trigger.requeueAfter(RECHECK_DELAY, "it waits for shard %s to hand it over".formatted(holder.get()));
        } else {
            assignToRequestedShard(resource, term);
        }
        return false;
    }

    private void handOver(KubeObject resource, ReconcileTrigger trigger, LeadershipTerm term) {
        String requestedShard = ShardLabels.requestedBy(resource);
        if (term.hasWorkFor(trigger)) {
            trigger.requeueAfter(
                    RECHECK_DELAY, "it goes to shard %s once its work has ended".formatted(requestedShard));
            return;
        }
        assignToRequestedShard(resource, term);
        if (controller.leadership().hasLeader(requestedShard)) {
            LOG.info("{}: handed over to shard {}", resource, requestedShard);
        } else {
            LOG.warn(
                    "{}: handed over to shard {}, which has no leader. Check the label {}.",
                    resource,
                    requestedShard,
                    ShardLabels.LABEL);
        }
    }

    /**
     * Assigns the resource to the shard in its label, unless the label or the holder has changed since the resource was
     * read. The write triggers a reconcile in every shard.
     */
    private void assignToRequestedShard(KubeObject resource, LeadershipTerm term) {
        FullyCachedObjects store = controller.store();
        ObjectRef ref = store.type().ref(resource);
        term.runInTerm(
                new OperationCall("reconcile:write-shard", OperationAccess.BOOKKEEPING, ref.toString()),
                () -> store.modify(
                        ref,
                        ReconcileTrigger.NOBODY,
                        /* statusSubresource= */ false,
                        current -> current.filter(now -> now.uid().equals(resource.uid())
                                        && ShardLabels.requestedBy(now).equals(ShardLabels.requestedBy(resource))
                                        && holderOf(now).equals(holderOf(resource)))
                                .map(now -> ShardLabels.assignedTo(ShardLabels.requestedBy(now), now))));
    }

    private static Optional<String> holderOf(KubeObject resource) {
        return ShardLabels.holderOf(resource, StatusWriter.FINALIZER);
    }
}
