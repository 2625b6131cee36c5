package dev.drover.etcd;

import dev.drover.component.model.KubeObject;
import org.jspecify.annotations.Nullable;

/**
 * All that a run has made of its observations.
 *
 * @param fixtures null in a state in which nothing may be touched
 * @param exposed whether the cluster is first seen in this run, and asks for no volumes
 */
public record Survey(Step step, EtcdStatus status, @Nullable Fixtures fixtures, boolean exposed) {

    /** The objects that a cluster has whatever its members are. */
    public record Fixtures(KubeObject peerService, KubeObject clientService, KubeObject budget) {}
}
