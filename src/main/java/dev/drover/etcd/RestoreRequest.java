package dev.drover.etcd;

import dev.drover.component.model.Digest;
import dev.drover.component.model.Intent;
import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import java.util.Optional;

/** An EtcdRestore. Its own run verifies the snapshot and approves an attempt, and the cluster's run carries that out. */
record RestoreRequest(KubeObject resource) {

    /**
     * {@code status.memory} of an EtcdRestore.
     *
     * @param attempt the one that was approved, or that failed
     */
    record Memory(int version, String attempt, boolean approved) {}

    /** The Secret from which the first member takes the snapshot's URL. */
    static String secretName(KubeObject restoreOrCluster) {
        return restoreOrCluster.name() + "-restore";
    }

    Storage storage() {
        return new Storage(resource, "backupStorageType");
    }

    ObjectRef cluster() {
        return new ObjectRef("etcdclusters.etcd.database.coreos.com", resource.namespace(), resource.name());
    }

    Optional<String> fault() {
        return resource.text("spec", "etcdCluster", "name").equals(resource.name())
                ? storage().fault()
                : Optional.of("spec.etcdCluster.name must be this resource's own name, " + resource.name());
    }

    /** The attempt that the user asks for now. An edit or a retry makes a new one. */
    String wanted() {
        return Digest.of(resource.uid(), resource.object("spec"), resource.annotation(Intent.RETRY));
    }

    /** The attempt that may replace the cluster's data. */
    Optional<String> approved() {
        return memory().filter(Memory::approved).map(Memory::attempt);
    }

    boolean succeeded() {
        return resource.text("status", "succeeded").equals("true");
    }

    /** One that failed in the original operator counts too: it must not replace a cluster's data long after. */
    boolean failed() {
        return memory().map(memory -> !memory.approved() && memory.attempt().equals(wanted()))
                .orElse(!resource.text("status", "reason").isEmpty());
    }

    private Optional<Memory> memory() {
        return Optional.ofNullable(resource.at("status", "memory")).map(stored -> Json.convert(stored, Memory.class));
    }
}
