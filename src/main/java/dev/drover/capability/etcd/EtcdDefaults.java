package dev.drover.capability.etcd;

import dev.drover.component.model.object.KubeObject;
import java.util.List;
import java.util.Map;

/**
 * This record holds the defaults that a cluster was bootstrapped with, and keeps for life. Another version would upgrade its
 * members, and another user could not read their data. The defaults are recorded on each Pod and volume, and so outlast the
 * resource's status.
 *
 * @param version the version of etcd, if the spec has none
 * @param restricted whether the fields of etcd-defaults.template.yaml fill in {@code spec.pod}
 * @param maintained the value of {@code spec.maintenance}, if the spec has none
 */
record EtcdDefaults(String version, boolean restricted, boolean maintained) {
    static final EtcdDefaults OF_NEW_CLUSTER =
            new EtcdDefaults("3.5.21", /* restricted= */ true, /* maintained= */ true);

    /** The defaults of coreos/etcd-operator and of stored formats 1 to 5, which did not record them. */
    private static final EtcdDefaults UNRECORDED =
            new EtcdDefaults("3.2.13", /* restricted= */ false, /* maintained= */ false);

    private static final String ANNOTATION = "drover.dev/default-version";
    private static final String MAINTENANCE_ANNOTATION = "drover.dev/default-maintenance";

    /** Returns the defaults of the cluster that has these Pods and volumes. */
    static EtcdDefaults of(List<KubeObject> objects) {
        List<String> versions =
                objects.stream().map(object -> object.annotation(ANNOTATION)).toList();
        boolean maintained = objects.stream()
                .allMatch(object -> object.annotation(MAINTENANCE_ANNOTATION).equals("true"));
        return versions.contains("")
                ? UNRECORDED
                : versions.stream()
                        .findAny()
                        .map(version -> new EtcdDefaults(version, /* restricted= */ true, maintained))
                        .orElse(OF_NEW_CLUSTER);
    }

    /** Returns the annotations of a new Pod or volume. */
    Map<String, String> annotations() {
        if (maintained) {
            return Map.of(ANNOTATION, version, MAINTENANCE_ANNOTATION, "true");
        }
        return restricted ? Map.of(ANNOTATION, version) : Map.of();
    }
}
