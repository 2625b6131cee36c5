package dev.drover.capability.etcd;

import java.util.Locale;
import java.util.Set;

/** This enum names the template files in {@code routes/etcd/} from which a cluster's objects are built. */
public enum EtcdTemplate {
    POD,
    HTTP_PROBES,
    EXEC_PROBES,
    DEFAULTS,
    RESTORE,
    CLIENT_SERVICE,
    PEER_SERVICE,
    BUDGET;

    public String file() {
        return "etcd-" + name().toLowerCase(Locale.ROOT).replace('_', '-') + ".template.yaml";
    }

    public Set<String> placeholders() {
        return switch (this) {
            case POD ->
                Set.of(
                        "cluster",
                        "member",
                        "host",
                        "image",
                        "busyboxImage",
                        "dnsTimeout",
                        "peerScheme",
                        "clientScheme",
                        "peerUrl",
                        "initialCluster",
                        "token");
            case RESTORE ->
                Set.of("member", "image", "busyboxImage", "fetchImage", "program", "secret", "peerUrl", "token");
            case HTTP_PROBES, EXEC_PROBES -> Set.of("clientScheme", "metricsPort");
            case DEFAULTS -> Set.of();
            case CLIENT_SERVICE, PEER_SERVICE -> Set.of("cluster");
            case BUDGET -> Set.of("cluster", "quorum");
        };
    }
}
